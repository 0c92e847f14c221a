domain: emails
files: [thread.eml]
description: A seed bank, its contractor and its bursar deal with a failing cold room.
origin: model-written

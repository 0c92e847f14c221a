domain: filesystem
files: [listing.txt]
description: The file listing of a repository with a tide gauge's firmware, hardware and field data.
origin: model-written

domain: docx
files: [agreement.docx]
description: A contract to maintain three ferries, with tables, footnotes, a comment and a tracked change.
origin: model-written

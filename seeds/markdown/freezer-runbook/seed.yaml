domain: markdown
files: [runbook.md]
description: A laboratory's runbook for its freezer alarms, with tables, commands and links.
origin: model-written

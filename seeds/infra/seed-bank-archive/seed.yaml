domain: infra
files: [main.tf]
description: Terraform for a seed bank's replicated X-ray archive and its freezer alarms.
origin: model-written

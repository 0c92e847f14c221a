domain: aviation
files: [briefing.notam]
description: A pre-flight bulletin of NOTAMs for an invented northern flight information region.
origin: model-written

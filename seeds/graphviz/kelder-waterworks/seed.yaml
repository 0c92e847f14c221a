domain: graphviz
files: [treatment.dot]
description: Process flow of an invented water treatment works, with dosing, sludge and telemetry.
origin: model-written

domain: weather
files: [bulletin.txt]
description: Invented observations and forecasts for a morning of snow turning to freezing rain.
origin: model-written

domain: xml
files: [build.xml]
description: The Ant build file of a ferry company's ticket kiosk software.
origin: model-written

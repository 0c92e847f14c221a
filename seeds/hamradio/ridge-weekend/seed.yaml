domain: hamradio
files: [ridge.adi]
description: A portable station's weekend on a ridge. The call signs start with Q, which no country issues.
origin: model-written

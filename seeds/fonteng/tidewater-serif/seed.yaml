domain: fonteng
files: [features.fea]
description: OpenType features of an invented text typeface, with ligatures, figures, kerning and marks.
origin: model-written

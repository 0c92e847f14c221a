domain: screenplay
files: [script.fountain]
description: A short film in Fountain, set in a bus depot's lost property office.
origin: model-written

domain: subtitles
files: [eel-trap.srt]
description: The opening of a documentary about a fenland eel catcher, with speakers, sounds, italics and captions.
origin: model-written

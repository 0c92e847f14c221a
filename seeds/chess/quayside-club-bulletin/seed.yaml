domain: chess
files: [bulletin.pgn]
description: Three annotated games of an invented club, with engine-made moves, and an endgame lesson.
origin: model-written

"""Real sentences, for tests of metrics."""

import json

from roundtrip.library.bundled import RELAYS

_ROWS = [json.loads(line) for line in (RELAYS / "translation.jsonl").read_text(encoding="utf-8").splitlines()]

SENTENCES = [row["text"] for row in _ROWS if not row["id"].startswith("paragraph")]
PARAGRAPHS = [row["text"] for row in _ROWS if row["id"].startswith("paragraph")]

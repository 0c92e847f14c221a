"""What the benchmarks add to relays. The relay engine sits below the benchmarks, so it is handed these."""

from roundtrip.delegate52.seeds import read_delegate52
from roundtrip.literary.seeds import MARKED_UNITS, read_excerpt_seeds
from roundtrip.ltb.seeds import read_ltb_seeds

READERS = (read_delegate52, read_ltb_seeds, read_excerpt_seeds)
STAGES = (MARKED_UNITS,)

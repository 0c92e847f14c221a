"""The share of an edit that a forward step carried out."""

from roundtrip.relay.done.measuring import has_enough_to_do, measure_step

__all__ = ["has_enough_to_do", "measure_step"]

"""The share of an edit that a forward step carried out."""

from roundtrip.relay.done.measuring import Measured, MissingRecord, has_enough_to_do, measure_step, settle_step

__all__ = ["Measured", "MissingRecord", "has_enough_to_do", "measure_step", "settle_step"]

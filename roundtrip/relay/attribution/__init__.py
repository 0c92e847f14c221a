"""Which step of a round trip made each new difference. Where the forward output does not show it, it is unknown."""

from roundtrip.relay.attribution.steps import attribute

__all__ = ["attribute"]

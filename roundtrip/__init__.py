"""Measure how much of a document survives when a language model edits it again and again."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from roundtrip.api.relays import estimate, load, rescore, run
    from roundtrip.results import Results
    from roundtrip.store.database import StoreError
    from similarity import InputError

__all__ = ["InputError", "Results", "StoreError", "estimate", "load", "rescore", "run"]

_HOMES = {"InputError": "similarity", "Results": "roundtrip.results", "StoreError": "roundtrip.store.database"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command line starts without pandas."""
    from importlib import import_module

    if name not in __all__:
        raise AttributeError(f"module 'roundtrip' has no attribute '{name}'")
    return getattr(import_module(_HOMES.get(name, "roundtrip.api.relays")), name)


def __dir__() -> list[str]:
    return __all__

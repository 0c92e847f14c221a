"""Measure how much of a document survives when a language model edits it again and again. See docs/reference/api.md."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from roundtrip.analysis.results import Results
    from roundtrip.api.imports import import_logs
    from roundtrip.api.literary import literary_annotations, literary_claims, literary_creativity, load_literary, prompt
    from roundtrip.api.ltb import ltb_draft, ltb_export, ltb_judge, ltb_run, ltb_stats
    from roundtrip.api.relays import estimate, load, rescore, run
    from roundtrip.api.reports import write_report
    from roundtrip.api.seeds import check_seeds, new_seeds
    from roundtrip.store.database import StoreError
    from similarity import InputError

__all__ = [
    "InputError",
    "Results",
    "StoreError",
    "check_seeds",
    "estimate",
    "import_logs",
    "literary_annotations",
    "literary_claims",
    "literary_creativity",
    "load",
    "load_literary",
    "ltb_draft",
    "ltb_export",
    "ltb_judge",
    "ltb_run",
    "ltb_stats",
    "new_seeds",
    "prompt",
    "rescore",
    "run",
    "write_report",
]

_HOMES = {
    "roundtrip.api.imports": "import_logs",
    "roundtrip.api.literary": "literary_annotations literary_claims literary_creativity load_literary prompt",
    "roundtrip.api.ltb": "ltb_draft ltb_export ltb_judge ltb_run ltb_stats",
    "roundtrip.api.relays": "estimate load rescore run",
    "roundtrip.api.reports": "write_report",
    "roundtrip.api.seeds": "check_seeds new_seeds",
    "roundtrip.analysis.results": "Results",
    "roundtrip.store.database": "StoreError",
    "similarity": "InputError",
}
# These commands go by other names in Python.
_INSTEAD = {
    "compare": "roundtrip.load(RUN).curve() and .pairs() for runs, or similarity.compare for two documents",
    "score": "similarity.compare",
    "export": "roundtrip.load(RUN).steps",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that the command line starts without the engine."""
    from importlib import import_module

    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(module), name)
    hint = f". Use {_INSTEAD[name]}" if name in _INSTEAD else ""
    raise AttributeError(f"module 'roundtrip' has no attribute '{name}'{hint}")


def __dir__() -> list[str]:
    return __all__

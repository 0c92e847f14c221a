"""COMET, with and without a reference, through unbabel-comet."""

import logging
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from similarity.errors import InputError, needs_extra
from similarity.metrics.registry import Pair, library_version, metric, unloadable
from similarity.metrics.segments import LONGEST_TOKEN, Segment, aligned, fitted, in_step, sentences, weighted_means

_PURPOSE = "COMET"
_SPECIAL_TOKENS = 8


def _settings(language: str) -> dict[str, object]:
    return {"unbabel-comet": library_version("unbabel-comet", "comet", _PURPOSE)}


@metric("comet", range=(0, 1), model="Unbabel/wmt22-comet-da", settings=_settings)
def comet(pairs: Sequence[Pair], name: str) -> list[float]:
    """COMET, with the seed as its reference and the last pivot text as its source."""
    model = _load(name)
    texts = [_with_reference(pair, partial(_fits, model)) for pair in pairs]
    return weighted_means(texts, partial(_predict, model, ("ref", "mt", "src")))


@metric("comet-qe", range=(0, 1), model="Unbabel/wmt22-cometkiwi-da", settings=_settings)
def comet_without_reference(pairs: Sequence[Pair], name: str) -> list[float]:
    """COMET without a reference: the quality of the last translation alone."""
    model = _load(name)
    if model.requires_references():
        raise InputError(f"{name} needs a reference. Use it as --metric comet:{name}.")
    texts = [_without_reference(pair, partial(_fits, model)) for pair in pairs]
    return weighted_means(texts, partial(_predict, model, ("src", "mt")))


def _with_reference(pair: Pair, fits: Callable[[Segment], bool]) -> list[Segment]:
    original, candidate = pair.original.strip(), pair.candidate.strip()
    whole = (original, candidate, original if pair.source is None else pair.source.strip())
    if fits(whole):
        return [whole]
    segments = aligned(original, candidate)
    sources = [each[0] for each in segments] if pair.source is None else _shares(pair.source, segments)
    return [piece for each, source in zip(segments, sources, strict=True) for piece in fitted((*each, source), fits)]


def _without_reference(pair: Pair, fits: Callable[[Segment], bool]) -> list[Segment]:
    whole = ((pair.original if pair.source is None else pair.source).strip(), pair.candidate.strip())
    if fits(whole):
        return [whole]
    segments = aligned(*whole) if pair.source is None else in_step(*map(sentences, whole))
    return [piece for each in segments for piece in fitted(each, fits)]


def _shares(source: str, segments: Sequence[Segment]) -> list[str]:
    """The source's sentences for each segment. They are in another language, so only their place can tell."""
    units = sentences(source)
    counts = ([len(sentences(segment[side])) for segment in segments] for side in (1, 0))
    nearest = min(counts, key=lambda each: abs(sum(each) - len(units)))
    cuts = [round(len(units) * reached / (sum(nearest) or 1)) for reached in accumulate(nearest, initial=0)]
    return [" ".join(units[start:end]) for start, end in pairwise(cuts)]


def _fits(model: Any, segment: Segment) -> bool:
    """COMET cuts a longer input without a word. A unified model reads its inputs as one."""
    limit = model.encoder.max_positions - _SPECIAL_TOKENS
    if max(map(len, segment)) > limit * LONGEST_TOKEN:
        return False
    lengths = [
        len(model.encoder.tokenizer(text, add_special_tokens=False, verbose=False).input_ids) for text in segment
    ]
    return bool((sum if hasattr(model.hparams, "input_segments") else max)(lengths) <= limit)


def _predict(model: Any, keys: Sequence[str], segments: list[Segment]) -> list[float]:
    import torch

    samples = [dict(zip(keys, segment, strict=True)) for segment in segments]
    gpus = int(torch.cuda.is_available() or torch.backends.mps.is_available())
    # Loader processes cannot be started from a cluster's worker, but on a Mac COMET insists on them.
    loaders = int(torch.backends.mps.is_available())
    with _quiet():
        return list(model.predict(samples, gpus=gpus, num_workers=loaders, progress_bar=False).scores)


@cache
def _load(name: str) -> Any:
    with _quiet():
        with needs_extra("comet", _PURPOSE):
            from comet import load_from_checkpoint
            from huggingface_hub import snapshot_download
        for logger in ("pytorch_lightning", "lightning_fabric", "comet"):
            logging.getLogger(logger).setLevel(logging.ERROR)
        try:
            # COMET's own download hides the reason why it failed.
            path = Path(name) if Path(name).exists() else Path(snapshot_download(name))
            return load_from_checkpoint(path if path.is_file() else path / "checkpoints" / "model.ckpt")
        except Exception as error:  # it raises plain Exception
            raise unloadable(name, error) from None


@contextmanager
def _quiet() -> Iterator[None]:
    """Importing COMET sets the root logger to INFO, and Lightning warns of matters that no user can act on."""
    root = logging.getLogger()
    level, handlers = root.level, list(root.handlers)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        root.setLevel(level)
        root.handlers[:] = handlers

"""Cosine similarity of sentence embeddings, through sentence-transformers."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from similarity.errors import needs_extra
from similarity.metrics.registry import Pair, library_version, metric, unloadable
from similarity.metrics.segments import LONGEST_TOKEN, Segment, aligned, fitted, weighted_means

_PURPOSE = "The embedding metric"


def _settings(language: str) -> dict[str, object]:
    return {"sentence-transformers": library_version("sentence-transformers", "embeddings", _PURPOSE)}


@cache
def _load(name: str) -> Any:
    with needs_extra("embeddings", _PURPOSE):
        import transformers
        from sentence_transformers import SentenceTransformer
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return SentenceTransformer(name, trust_remote_code=False)  # it takes a GPU if there is one
    except (OSError, ValueError) as error:
        raise unloadable(name, error) from None


@metric(
    "embedding", range=(-1, 1), model="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", settings=_settings
)
def embedding(pairs: Sequence[Pair], name: str) -> list[float]:
    """Cosine similarity of multilingual sentence embeddings."""
    model = _load(name)
    limit = model.max_seq_length

    def fits(segment: Segment) -> bool:
        return all(
            len(text) < limit * LONGEST_TOKEN and len(model.tokenizer(text, verbose=False).input_ids) <= limit
            for text in segment
        )

    def segments(whole: Segment) -> list[Segment]:
        return [whole] if fits(whole) else [piece for each in aligned(*whole) for piece in fitted(each, fits)]

    def cosines(pieces: list[Segment]) -> list[float]:
        texts = list(dict.fromkeys(text for piece in pieces for text in piece))
        vectors = dict(zip(texts, model.encode(texts, normalize_embeddings=True, show_progress_bar=False), strict=True))
        return [1.0 if one == other else min(float(vectors[one] @ vectors[other]), 1.0) for one, other in pieces]

    return weighted_means([segments((pair.original.strip(), pair.candidate.strip())) for pair in pairs], cosines)

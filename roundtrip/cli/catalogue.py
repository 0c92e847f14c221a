"""What is available, as `roundtrip list` gives it."""

from dataclasses import asdict
from typing import Any

from roundtrip.library import bundled
from roundtrip.library.real_list import listed_documents, versions
from roundtrip.library.seeds import outline_of_seed
from roundtrip.models.messages import estimate_tokens
from roundtrip.relay.experiment import load_experiment
from similarity.readable import readable
from similarity.registry import all_domains

Entries = list[dict[str, Any]]


def domains() -> Entries:
    return [
        {
            "name": each.name,
            "version": each.version,
            "extensions": list(each.extensions),
            "records": each.summary,
            "order": each.order,
            "free": [spelling.name for spelling in each.free] + [ignored.name for ignored in each.ignores],
        }
        for each in all_domains()
    ]


def seeds() -> Entries:
    entries = []
    for name, file in bundled.seed_files().items():
        written, files = outline_of_seed(file)
        about = written.model_dump(include={"domain", "description", "origin"})
        tokens = estimate_tokens(*readable(files).values())
        entries.append({"name": name, **about, "files": list(files), "tokens": tokens})
    return entries


def real() -> Entries:
    version = versions()[-1]
    return [asdict(each) | {"version": version} for each in listed_documents(version)]


def relays() -> Entries:
    return [
        {"name": name, "description": load_experiment(file).description} for name, file in bundled.relay_files().items()
    ]


def metrics() -> Entries:
    from roundtrip.relay.metrics.stored import describe_metrics

    return describe_metrics()

"""YAML."""

from collections.abc import Iterator

from similarity import Record, Spelling, domain
from similarity.domains._comments import empty_comment
from similarity.domains.trees._lost_parents import compare_trees
from similarity.domains.trees._yaml import YAML_IGNORES, yaml_records


@domain(
    "yaml",
    extensions=[".yaml", ".yml"],
    version="2",
    compare=compare_trees,
    order="counts in lists and among documents",
    free=[Spelling("end marker", lambda text: text.rstrip("\n") + "\n...\n")],
    ignores=[empty_comment("#"), *YAML_IGNORES],
)
def parse(text: str) -> Iterator[Record]:
    """Values by path, with aliases and merges resolved; list elements; tags; comments."""
    return yaml_records(text)

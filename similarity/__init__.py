"""Documents in, an explained score out.

A domain parses a document into records; one kernel aligns two lists of records and names the cause of every
lost point. See docs/reference/score.md.
"""

from similarity.comparison import compare
from similarity.documents import read
from similarity.errors import InputError, ParserError
from similarity.kernel import compare_records
from similarity.metrics.registry import Pair, metric
from similarity.plugins import load_plugin
from similarity.records import Prose, Record
from similarity.registry import domain
from similarity.result import Difference, Result
from similarity.spellings import Ignored, Spelling

__all__ = [
    "Difference",
    "Ignored",
    "InputError",
    "Pair",
    "ParserError",
    "Prose",
    "Record",
    "Result",
    "Spelling",
    "compare",
    "compare_records",
    "domain",
    "load_plugin",
    "metric",
    "read",
]

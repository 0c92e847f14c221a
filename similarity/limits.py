"""The largest input that is accepted, from a user or from a model."""

from collections.abc import Mapping

MAX_DOCUMENT_SIZE = 20_000_000  # characters of text and bytes of binary files, over all of a document's files
MAX_FILES = 1_000
MAX_NESTING = 100
MAX_RECORDS = 2_000_000  # over all of a document's files; a record takes several hundred bytes of memory
MAX_UNZIPPED_SIZE = 100_000_000  # bytes, over all the parts of one zipped file
MAX_PARTS = 10_000
MAX_XML_TAGS = 3_000_000  # in one Office file; a cell takes four to six

TOO_DEEP = f"nested more than {MAX_NESTING} levels deep, which is the limit"


class TooManyRecords(ValueError):
    pass


def check_size(files: int, size: int) -> None:
    if files > MAX_FILES:
        raise ValueError(f"has more than {MAX_FILES:,} files, which is the limit")
    if size > MAX_DOCUMENT_SIZE:
        raise ValueError(f"is larger than {MAX_DOCUMENT_SIZE // 1_000_000} MB, which is the limit")


def check_document(document: Mapping[str, str | bytes]) -> None:
    check_size(len(document), sum(map(len, document.values())))


def check_archive(parts: int, size: int) -> None:
    if parts > MAX_PARTS:
        raise ValueError(f"it has more than {MAX_PARTS:,} parts, which is the limit")
    if size > MAX_UNZIPPED_SIZE:
        raise ValueError(f"it unzips to more than {MAX_UNZIPPED_SIZE // 1_000_000} MB, which is the limit")


def check_depth(depth: int) -> None:
    if depth > MAX_NESTING:
        raise ValueError(TOO_DEEP)


def check_records(count: int) -> None:
    if count > MAX_RECORDS:
        raise TooManyRecords(f"it has more than {MAX_RECORDS:,} records, which is the limit")

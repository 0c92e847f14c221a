"""Opening a run folder, for one writer and any number of readers."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext, suppress
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from roundtrip.store import schema
from roundtrip.store.entries import Entries
from roundtrip.store.texts import DamagedText, Texts
from similarity import InputError

DATABASE = "run.sqlite"
_LOCK = "run.lock"


class StoreError(Exception):
    """The run could not be written, or a text in it could not be read back. Nothing else in it is harmed."""


class Store:
    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder = folder
        self.sql = connection
        self.texts = Texts(connection)
        self.entries = Entries(connection, self.texts, folder)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. Never await inside one, since every task shares the connection."""
        self.sql.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.sql.execute("COMMIT")
        except BaseException:
            self.sql.rollback()
            raise

    @property
    def kind(self) -> str | None:
        """The command that the folder belongs to, such as "relay"."""
        return (self.entries.get("run", "kind") or {}).get("kind")

    @cached_property
    def edition(self) -> int:
        """The edition of the prompts and defaults that the run began with, and keeps."""
        [has_begun] = self.sql.execute("SELECT EXISTS (SELECT 1 FROM calls UNION ALL SELECT 1 FROM steps)").fetchone()
        return int((self.entries.get("run", "kind") or {}).get("edition", 1)) if has_begun else schema.EDITION


def has_run(folder: Path) -> bool:
    return (folder / DATABASE).is_file()


@contextmanager
def reading(folder: str | os.PathLike[str]) -> Iterator[Store]:
    """One consistent view of a run, even while it is being written."""
    folder = Path(folder)
    folder = folder.parent if folder.name == DATABASE else folder
    if not has_run(folder):
        raise InputError(f"{folder} is not a run: it has no {DATABASE}. Give the folder that --out named.")
    with _failures_explained(folder, "read"), ExitStack() as stack:
        connection = stack.enter_context(closing(_connect_to_read(folder / DATABASE)))
        version = schema.format_of(connection, folder)
        if version < schema.FORMAT:  # upgraded in a copy, since reading must not change a run
            copy = stack.enter_context(closing(_connect("")))
            connection.backup(copy)
            schema.migrate(connection := copy, version)
        connection.execute("BEGIN")
        yield Store(folder, connection)


def stored_so_far(folder: Path) -> AbstractContextManager[Store | None]:
    """For a dry run, which writes nothing: the folder's store, or None if it holds no run yet."""
    return reading(folder) if has_run(folder) else nullcontext()


def _connect_to_read(file: Path) -> sqlite3.Connection:
    connection = _connect(f"{file.resolve().as_uri()}?mode=ro")
    try:
        connection.execute("SELECT 1 FROM sqlite_master")
    except sqlite3.OperationalError:
        # A full or read-only disk has no room for the log's shared index. Without locks, it is kept in memory.
        connection.close()
        connection = _connect(f"{file.resolve().as_uri()}?mode=ro&vfs=unix-none")
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


@contextmanager
def writing(folder: Path, kind: str) -> Iterator[Store]:
    """Create or continue a run. The system frees the lock when the process ends, however it ends."""
    with _failures_explained(folder, "written"), ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / _LOCK, timeout=0))
        except Timeout:
            raise InputError(f"{folder} is in use by another process. Wait for it, or choose another --out.") from None
        except OSError as error:
            raise InputError(f"Cannot write to {folder}: {error.strerror}. Choose another --out.") from None
        connection = stack.enter_context(closing(_connect((folder / DATABASE).resolve().as_uri())))
        version = schema.format_of(connection, folder)
        # With a write-ahead log, a commit survives a kill without waiting for the disk, and readers never block it.
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        stack.callback(_fold_log, connection)
        schema.migrate(connection, version)
        store = Store(folder, connection)
        if store.kind not in (None, kind):
            raise InputError(f"{folder} holds a {store.kind} run, not a {kind} run. Choose another --out.")
        store.entries.put("run", "kind", {"kind": kind, "edition": store.edition})
        yield store


def _fold_log(connection: sqlite3.Connection) -> None:
    """Leave a single file, which opens anywhere. If a reader or a full disk prevents it, the log stays valid."""
    with suppress(sqlite3.OperationalError):
        connection.execute("PRAGMA busy_timeout = 0")
        connection.execute("PRAGMA journal_mode = DELETE")


def _connect(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False, timeout=60)
    connection.row_factory = sqlite3.Row
    return connection


@contextmanager
def _failures_explained(folder: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except DamagedText as error:
        raise StoreError(
            f"{folder / DATABASE} is damaged: {error}. Restore the folder from a copy, or run again with another --out."
        ) from None
    except sqlite3.DatabaseError as error:
        cause = getattr(error, "sqlite_errorname", "")
        if cause.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
            raise InputError(f"{folder / DATABASE} is damaged or is not a run ({error}).") from None
        if cause.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_BUSY")):
            raise StoreError(
                f"{folder} could not be {verb} ({error}). What it holds is safe. "
                "If the disk is full, free some space; then run the same command again."
            ) from None
        raise

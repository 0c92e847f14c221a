"""The run format. docs/reference/runs.md describes the tables."""

import sqlite3
from pathlib import Path

from similarity import InputError

APPLICATION_ID = 0x52545250  # "RTRP"

# Raise it whenever a prompt or a default changes, and keep the old form for runs of an earlier `Store.edition`.
EDITION = 2

# Script n takes a run from format n to n + 1. A released script never changes; a new format appends one.
MIGRATIONS = (
    """
    CREATE TABLE texts (
        id INTEGER PRIMARY KEY,
        digest BLOB NOT NULL UNIQUE,
        data BLOB,                          -- zstd of UTF-8, with any parent as its dictionary; NULL for a slice
        parent INTEGER REFERENCES texts,
        start INTEGER,                      -- of a slice, in its parent
        length INTEGER NOT NULL             -- in characters
    );
    CREATE TABLE entries (
        collection TEXT NOT NULL,
        key TEXT NOT NULL,
        data TEXT NOT NULL,
        UNIQUE (collection, key)
    );
    CREATE TABLE calls (
        id INTEGER PRIMARY KEY,
        place TEXT NOT NULL UNIQUE,         -- a JSON array that begins with the role
        role TEXT NOT NULL,
        model TEXT NOT NULL,
        endpoint TEXT,
        request TEXT NOT NULL,
        reply TEXT NOT NULL,
        input_tokens INTEGER,
        output_tokens INTEGER,
        cost REAL,                          -- NULL if unknown
        charged REAL NOT NULL,              -- against a cap: the cost, or an estimate if no usage was reported
        attempts INTEGER NOT NULL,
        seconds REAL NOT NULL,
        finished_at REAL NOT NULL
    );
    CREATE TABLE relays (
        id INTEGER PRIMARY KEY,
        system TEXT NOT NULL,
        seed TEXT NOT NULL,
        repeat INTEGER NOT NULL,
        depth INTEGER NOT NULL,             -- the steps planned
        error TEXT,                         -- why it last stopped short
        UNIQUE (system, seed, repeat)
    );
    CREATE TABLE steps (
        relay INTEGER NOT NULL REFERENCES relays,
        k INTEGER NOT NULL,
        edit TEXT NOT NULL,
        outcome TEXT NOT NULL,
        files TEXT NOT NULL,                -- JSON: file name to text id
        calls TEXT NOT NULL,                -- JSON: call ids
        notes TEXT NOT NULL,                -- JSON: warnings
        input_tokens INTEGER,
        output_tokens INTEGER,
        cost REAL,
        PRIMARY KEY (relay, k)
    ) WITHOUT ROWID;
    CREATE TABLE checks (
        relay INTEGER NOT NULL,
        k INTEGER NOT NULL,
        passed INTEGER,                     -- NULL if a parser's bug left it unchecked
        failures TEXT NOT NULL,
        warnings TEXT NOT NULL,
        PRIMARY KEY (relay, k),
        FOREIGN KEY (relay, k) REFERENCES steps
    ) WITHOUT ROWID;
    CREATE TABLE scorers (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        version TEXT NOT NULL,
        settings TEXT NOT NULL,
        UNIQUE (name, version, settings)
    );
    CREATE TABLE scores (
        relay INTEGER NOT NULL,
        k INTEGER NOT NULL,
        metric TEXT NOT NULL,
        scorer INTEGER NOT NULL REFERENCES scorers,
        value REAL,                         -- NULL if unscored, and then `error` says why
        error TEXT,
        deleted REAL,
        altered REAL,
        invented REAL,
        moved REAL,
        causes INTEGER REFERENCES texts,    -- JSON: loss by change, kind of record and field
        differences INTEGER REFERENCES texts,
        PRIMARY KEY (relay, k, metric),
        FOREIGN KEY (relay, k) REFERENCES steps
    ) WITHOUT ROWID;
    CREATE TABLE verdicts (
        relay INTEGER NOT NULL,
        k INTEGER NOT NULL,
        scope TEXT NOT NULL,                -- edit, translation or reconstruction
        position INTEGER NOT NULL,          -- among the rules of its scope
        rule TEXT NOT NULL,
        judge TEXT NOT NULL,                -- the panel's name, or '' for a deterministic rule
        passed INTEGER,                     -- NULL if unjudged
        reason TEXT NOT NULL,
        agreement REAL,                     -- the share of the votes that the majority had
        PRIMARY KEY (relay, k, scope, position, judge),
        FOREIGN KEY (relay, k) REFERENCES steps
    ) WITHOUT ROWID;
    """,
    """
    ALTER TABLE steps ADD surplus TEXT;     -- what its replies held besides the answer, with commas between; or NULL
    ALTER TABLE steps ADD cached_tokens INTEGER;
    ALTER TABLE calls ADD cached_tokens INTEGER;    -- the part of input_tokens that came from the provider's cache
    ALTER TABLE checks ADD done REAL;       -- the share of the edit that was carried out; NULL if nothing measured it
    ALTER TABLE checks ADD undone TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE checks ADD has_measures INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE checks ADD collateral REAL; -- the share of the document that a targeted edit damaged; else NULL
    ALTER TABLE checks ADD differences INTEGER REFERENCES texts;    -- from that edit's expected result
    ALTER TABLE scores ADD lost_forward REAL;   -- the cost of the new differences, by the step that made them
    ALTER TABLE scores ADD lost_back REAL;
    ALTER TABLE scores ADD lost_unknown REAL;
    CREATE TABLE drawn_edits (              -- for a step whose turn was targeted; stored before the step is taken
        relay INTEGER NOT NULL REFERENCES relays,
        k INTEGER NOT NULL,
        data TEXT NOT NULL,                 -- JSON: a targeted edit, or only the name of a stock edit that stood in
        PRIMARY KEY (relay, k)
    ) WITHOUT ROWID;
    CREATE TABLE attempts (                 -- a judge's view of a forward step whose edit has no measures
        relay INTEGER NOT NULL,
        k INTEGER NOT NULL,
        judge TEXT NOT NULL,
        category TEXT NOT NULL,
        done REAL,                          -- NULL if the judge's reply could not be read
        reason TEXT NOT NULL,
        PRIMARY KEY (relay, k, judge),
        FOREIGN KEY (relay, k) REFERENCES steps
    ) WITHOUT ROWID;
    CREATE TABLE edit_judges (              -- whose view of a seed's attempts counts towards its earned scores
        seed TEXT PRIMARY KEY,
        judge TEXT NOT NULL
    );
    CREATE TABLE unvetted (                 -- a step of the first release, which could score a provider's fault
        relay INTEGER NOT NULL,
        k INTEGER NOT NULL,
        PRIMARY KEY (relay, k),
        FOREIGN KEY (relay, k) REFERENCES steps
    ) WITHOUT ROWID;
    INSERT INTO unvetted SELECT relay, k FROM steps WHERE calls != '[]' OR outcome = 'overflow';
    CREATE TABLE pieces (                   -- where a text has its id, a binary file has a list of these
        id INTEGER PRIMARY KEY,
        digest BLOB NOT NULL UNIQUE,
        data BLOB NOT NULL                  -- zstd
    );
    """,
)
FORMAT = len(MIGRATIONS)


def format_of(connection: sqlite3.Connection, folder: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise InputError(
            f"{folder} is in run format {version}, which is newer than this Roundtrip reads ({FORMAT}). "
            "Upgrade roundtrip-bench."
        )
    application = connection.execute("PRAGMA application_id").fetchone()[0]
    if application != APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise InputError(f"{folder} holds a database that is not a Roundtrip run.")
    return version


def migrate(connection: sqlite3.Connection, version: int) -> None:
    for reached, script in enumerate(MIGRATIONS[version:], version + 1):
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {reached};"
        connection.executescript(f"BEGIN; {script} {stamp} COMMIT;")

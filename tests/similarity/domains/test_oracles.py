"""A file that its format's own library has rewritten means the same, apart from what that library drops."""

import io
import json
import re
import subprocess
import sys
import tomllib

import chess.pgn
import gemmi
import icalendar
import polib
import pytest
import sqlglot
import tomli_w
from lxml import etree
from ruamel.yaml import YAML

import similarity
from tests.support.documents import bundled, library, real


def by_icalendar(text):
    return b"".join(each.to_ical() for each in icalendar.Calendar.from_ical(text, multiple=True)).decode()


def by_polib(text):
    return str(polib.pofile(text, wrapwidth=50))


def by_gemmi(text):
    return gemmi.cif.read_string(text).as_string(gemmi.cif.Style.Aligned)


def by_python_chess(text):
    source = io.StringIO(text)
    games = iter(lambda: chess.pgn.read_game(source), None)
    return "\n\n".join(game.accept(chess.pgn.StringExporter(columns=60)) for game in games)


def by_sqlglot(text):
    """Statement by statement, since it cannot read routines, client commands or every type."""
    dialect = "mysql" if re.search("ENGINE=|MariaDB", text) else "postgres"

    def rewritten(statement):
        try:
            return sqlglot.transpile(statement[0], read=dialect, pretty=True)[0] + ";"
        except sqlglot.errors.ParseError:
            return statement[0]

    return re.sub(r"(?ims)^(?:create (?:unique )?(?:table|index|view)|insert|alter table)\b.*?; *$", rewritten, text)


def by_ruamel(text):
    yaml, output = YAML(), io.StringIO()
    yaml.indent(mapping=4, sequence=6, offset=3)
    yaml.dump_all(list(yaml.load_all(text)), output)
    return output.getvalue()


def by_lxml(text):
    parser = etree.XMLParser(resolve_entities=False, encoding="utf-8")
    tree = etree.parse(io.BytesIO(text.encode()), parser)
    etree.indent(tree, "\t")
    return etree.tostring(tree, encoding="ascii").decode()


def by_ruff(text):
    command = [sys.executable, "-m", "ruff", "format", "--isolated", "--line-length", "60", "-"]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True).stdout


def by_json(text):
    return json.dumps(json.loads(text), indent=1, sort_keys=True)


def by_tomli_w(text):
    return tomli_w.dumps(tomllib.loads(text))


ORACLES = {
    ".ics": by_icalendar,
    ".po": by_polib,
    ".cif": by_gemmi,
    ".pgn": by_python_chess,
    ".sql": by_sqlglot,
    ".py": by_ruff,
    ".toml": by_tomli_w,
    **dict.fromkeys((".yaml", ".yml"), by_ruamel),
    **dict.fromkeys((".json", ".geojson"), by_json),
    **dict.fromkeys((".xml", ".svg", ".gpx", ".kml", ".xspf", ".urdf"), by_lxml),
}


DROP_COMMENTS = (by_gemmi, by_tomli_w, by_sqlglot)
# What else a library changes: a pattern for the records that may differ, and one for the text that it must have lost.
DROPPED = {
    by_icalendar: [
        ("^event RESOURCES", r"(?m)^RESOURCES:.*[^\\],"),  # it joins the list into one item
        ("^event DTSTART", r'(?m)T\d{6}"\r?$'),  # it reads Exchange's misplaced quote as part of the zone
    ],
    # It knows when no other piece can reach the square, and then leaves out where the piece came from.
    by_python_chess: [("^move piece", r"\b[RNQ][a-h][1-8]?x?[a-h][1-8]")],
    by_sqlglot: [
        ("^column .*'serial'", r"(?i)\bserial\b"),
        ("^column .*'blob'", r"(?i)\bblob\b"),
        ("^view .*group_concat", r"(?i)\bgroup_concat\("),
    ],
}


def files():
    for document in (*bundled(), *real(), *library()):
        domain, paths = document.values
        for path in paths:
            if path.suffix in ORACLES:
                yield pytest.param(domain, path, id=f"{document.id}:{path.name}")


def is_dropped(difference, oracle, text, rewritten):
    if difference.original is None:
        return False
    if difference.kind == "comment":
        words = difference.original.fields["text"]
        is_gone = " ".join(rewritten.split()).count(words) < " ".join(text.split()).count(words)
        return oracle in DROP_COMMENTS and is_gone
    named = f"{difference.kind} {','.join(difference.fields)} {difference.original.fields}"
    return any(
        re.search(records, named) and len(re.findall(lost, rewritten)) < len(re.findall(lost, text))
        for records, lost in DROPPED.get(oracle, ())
    )


@pytest.mark.parametrize(("domain", "path"), list(files()))
def test_a_rewritten_file_loses_only_what_the_library_drops(domain, path):
    oracle, text = ORACLES[path.suffix], similarity.read(path)[path.name]
    rewritten = oracle(text)

    result = similarity.compare({path.name: text}, {path.name: rewritten}, domain)

    assert result.error is None
    assert [each for each in result.differences if not is_dropped(each, oracle, text, rewritten)] == []

import pytest

import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

DOCUMENT = """-- Boats and their berths
CREATE TABLE berth (
  id INTEGER PRIMARY KEY,
  side ENUM('north', 'south') NOT NULL,
  fee DECIMAL(6,2) NOT NULL DEFAULT 12.25
);
CREATE TABLE boat (
  name VARCHAR(40),
  berth_id INT REFERENCES berth (id) ON DELETE SET NULL
);
CREATE INDEX by_name ON boat (name);
INSERT INTO boat (name, berth_id) VALUES ('Tern; II', 1), ('Skua', 2);
CREATE TRIGGER gone AFTER DELETE ON boat BEGIN
  UPDATE berth SET fee = 0;
END;
"""
KEY = " REFERENCES berth (id) ON DELETE SET NULL"


class TestDbschema(Meaning):
    domain = "dbschema"
    document = DOCUMENT
    equivalent = {
        "case and quotes": swap("CREATE TABLE berth", 'create table "berth"'),
        "key on the table": both(swap("INTEGER PRIMARY KEY", "INT"), swap("12.25\n", "12.250, PRIMARY KEY (id)\n")),
        "key added later": lambda text: text.replace(KEY, "") + f"ALTER TABLE boat ADD FOREIGN KEY (berth_id){KEY};",
        "options reordered": swap("NOT NULL DEFAULT 12.25", "DEFAULT 12.25 NOT NULL"),
        "one row a statement": swap(", ('Skua', 2)", "; INSERT INTO boat (berth_id, name) VALUES (2, 'Skua')"),
    }
    harmful = {
        "foreign key dropped": (swap(KEY, ""), "deleted"),
        "delete action": (swap("SET NULL", "CASCADE"), "altered"),
        "index dropped": (swap("CREATE INDEX by_name ON boat (name);", ""), "deleted"),
        "length": (swap("(40)", "(255)"), "altered"),
        "enum member": (swap("'south'", "'South'"), "altered"),
        "default rounded": (swap("12.25", "12.3"), "altered"),
        "values swapped": (swap("1), ('Skua', 2", "2), ('Skua', 1"), "altered"),
        "trigger body": (swap("fee = 0", "fee = 1"), "altered"),
        "comment dropped": (swap("-- Boats and their berths\n", ""), "deleted"),
        "smart quotes": (swap("'Skua'", "‘Skua’"), "altered"),
        "rest unchanged": (cut_at("CREATE INDEX", "-- ... rest unchanged ..."), "deleted invented"),
    }

    def half(text):
        return text[: text.index(",\n  berth_id")] + ");"


@pytest.mark.parametrize(
    "script",
    [
        "COPY boat (name, berth) FROM stdin;\nO'Hare\t1\nSkua\t2\n\\.\nDROP TABLE old;\n",
        "DELIMITER $$\nCREATE PROCEDURE p() BEGIN SELECT 1; SELECT 2; END$$\nDELIMITER ;\nDROP TABLE old;\n",
        "CREATE FUNCTION f() RETURNS int AS $b$ BEGIN RETURN 2; END; $b$ LANGUAGE plpgsql;\nDROP TABLE old;\n",
    ],
)
def test_a_body_or_data_block_ends_where_its_dialect_says(script):
    [dropped] = similarity.compare(script, script.replace("DROP TABLE old;\n", ""), "dbschema").differences
    assert dropped.original.fields["code"] == "drop table old"
    assert similarity.compare(script, script.replace("2", "3"), "dbschema").score < 1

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


def table(body, name="a"):
    return f"CREATE TABLE {name} ({body});\n"


@pytest.mark.parametrize(
    ("original", "candidate"),
    [
        (table("b int PRIMARY KEY"), table("b int NOT NULL, PRIMARY KEY (b)")),
        (table("b int, c int"), table("b int NULL, c int DEFAULT NULL")),
        (table("b timestamptz(3), c int8"), table("b timestamp(3) with time zone, c bigint")),
        (table("b int DEFAULT 0"), table("b int DEFAULT (0)")),
        (table("b int REFERENCES c (d)"), table("b int REFERENCES c (d) ON DELETE NO ACTION")),
        (
            table("b int REFERENCES c ON UPDATE CASCADE ON DELETE SET NULL"),
            table("b int REFERENCES c ON DELETE SET NULL ON UPDATE CASCADE"),
        ),
        (table("b int, KEY i (b)"), table("b int") + "CREATE INDEX i ON a USING btree (b ASC);"),
        (table("b int, UNIQUE KEY i (b)"), table("b int, CONSTRAINT i UNIQUE (b)")),
        ("CREATE TABLE a (b int) ENGINE=x DEFAULT CHARSET=y;", "CREATE TABLE a (b int) CHARACTER SET y ENGINE x;"),
        (table("`b` int, # it's\n c text DEFAULT 'x\\'y'"), table("b int, -- it's\n c text DEFAULT 'x''y'")),
        ("INSERT INTO a VALUES ($$It's$$);", "INSERT INTO a VALUES ('It''s');"),
        ("CREATE VIEW v AS SELECT a FROM b JOIN c;", "CREATE VIEW v AS SELECT a FROM b INNER JOIN c;"),
        ("CREATE TABLE a (b int)\nGO\nCREATE TABLE c (d int)\nGO", f"{table('b integer')}go\n{table('d int', 'c')}go"),
        (table("b date DEFAULT now()"), table("b date DEFAULT CURRENT_TIMESTAMP()")),
        ("SELECT a.b::character varying, (c + 1)::int;", "SELECT CAST(a.b AS varchar), CAST(c + 1 AS integer);"),
        ("SELECT ucase(substr(a, 1, 2));", "SELECT upper(substring(a FROM 1 FOR 2));"),
        ("CREATE VIEW v AS SELECT a b FROM c d;", "CREATE VIEW v AS SELECT a AS b FROM c AS d;"),
        ("\\connect shop\n" + table("b int"), "\\connect shop\n" + table("b integer")),
    ],
)
def test_spelling_is_free(original, candidate):
    assert similarity.compare(original, candidate, "dbschema").score == 1


@pytest.mark.parametrize(
    ("original", "candidate"),
    [
        (table("b int"), table("b int,")),
        (table("b int NOT NULL"), table("b int NULL")),
        (table("b timestamp with time zone"), table("b timestamp without time zone")),
        ("INSERT INTO a VALUES (1), (2);", "INSERT INTO a VALUES (1) (2);"),
        ("INSERT INTO a VALUES ($$Tern$$);", "INSERT INTO a VALUES ($$tern$$);"),
        ("DROP TABLE a;" + table("b int"), table("b int") + "DROP TABLE a;"),
        ("SELECT CAST(c + 1 AS int);", "SELECT c + 1::int;"),
        ("CREATE VIEW v AS SELECT a;", "CREATE VIEW v SELECT a;"),
        ("USE x;" + table("b int") + "USE y;", "USE x; USE y;" + table("b int")),
        ("CREATE TABLE a (b int) COMMENT='x = y';", "CREATE TABLE a (b int) COMMENT='x y';"),
    ],
)
def test_a_small_fault_costs(original, candidate):
    assert similarity.compare(original, candidate, "dbschema").score < 1


@pytest.mark.parametrize(
    "fault",
    [
        swap(");\nCREATE TABLE boat", ")\nCREATE TABLE boat"),
        swap("CREATE TABLE boat", "The schema:\nCREATE TABLE boat"),
    ],
)
def test_a_fault_spares_the_statement_after_it(fault):
    differences = similarity.compare(DOCUMENT, fault(DOCUMENT), "dbschema").differences
    assert {(each.change, each.kind) for each in differences} == {("invented", "opaque")}


def test_a_table_that_is_cut_short_keeps_its_first_columns():
    result = similarity.compare(table("b int, c int, d int"), "CREATE TABLE a (b int, c int", "dbschema")
    assert [each.change for each in result.differences] == ["deleted", "invented"]


@pytest.mark.parametrize(
    "mention", ["-- no AUTO_INCREMENT here\n", "/* `id`, ) ENGINE=x */\n", "COMMENT ON TABLE a IS 'AUTO_INCREMENT';\n"]
)
def test_only_code_decides_the_dialect(mention):
    script = "INSERT INTO a VALUES ('C:\\', 1);\nINSERT INTO a VALUES ('D:', 2);\nUPDATE a SET b = c # 1;\n"
    [difference] = similarity.compare(script, mention + script, "dbschema").differences
    assert difference.change == "invented"


def test_a_script_that_loses_its_only_sign_of_mysql_keeps_its_rows():
    script = table("b int AUTO_INCREMENT") + "INSERT INTO a VALUES ('O\\'Hare'), ('Skua');\n"
    [difference] = similarity.compare(script, script.replace(" AUTO_INCREMENT", ""), "dbschema").differences
    assert difference.kind == "column"


def test_a_file_may_end_where_the_rows_of_a_copy_would_start():
    assert similarity.compare("COPY boat FROM stdin;", "COPY boat FROM stdin;\n", "dbschema").score == 1

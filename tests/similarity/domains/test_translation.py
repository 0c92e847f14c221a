from tests.support.meaning import Meaning, both, cut_at, swap

HEADER = 'msgid ""\nmsgstr ""\n"Language: de\\n"\n"Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
ENTRIES = [
    '# Keep it short.\n#: a.py:1 b.py:7\n#, fuzzy, c-format\n#| msgid "Hi %s"\nmsgid "Hello %s"\nmsgstr "Hallo %s"\n\n',
    'msgctxt "door"\nmsgid "Open"\nmsgstr "Offen"\n\n',
    'msgctxt "verb"\nmsgid "Open"\nmsgstr "Öffnen"\n\n',
    'msgid "%d boat"\nmsgid_plural "%d boats"\nmsgstr[0] "%d Boot"\nmsgstr[1] "%d Boote"\n\n',
    '#~ msgid "Name:\\t"\n#~ msgstr "Name: "\n\n',
]


class TestTranslation(Meaning):
    domain = "translation"
    document = HEADER + "".join(ENTRIES)
    half = cut_at(ENTRIES[2])
    equivalent = {
        "entries reordered": lambda _: HEADER + "".join(reversed(ENTRIES)),
        "references on two lines": swap("a.py:1 b.py:7", "b.py:7\n#: a.py:1"),
        "flags reordered": swap("fuzzy, c-format", "c-format,fuzzy"),
        "string wrapped": swap('"Hallo %s"', '"Hal"\n"lo %s"'),
        "octal escape": swap("\\t", "\\011"),
        "plural rule respaced": swap("(n != 1);", "(n!=1)"),
        "no blank lines": swap("\n\n", "\n", -1),
    }
    harmful = {
        "placeholder in capitals": (swap("Hallo %s", "Hallo %S"), "altered"),
        "last space lost": (swap('"Name: "', '"Name:"'), "altered"),
        "no longer fuzzy": (swap("fuzzy, ", ""), "altered"),
        "translations swapped": (both(swap("Öffnen", "Offen"), swap("Offen", "Öffnen")), "altered"),
        "obsolete entry dropped": (cut_at("#~"), "deleted"),
        "obsolete entry revived": (swap("#~ ", "", -1), "altered"),
        "smart quotes": (swap('"Offen"', "“Offen”"), "altered invented broken"),
        "rest unchanged": (cut_at(ENTRIES[3], "# ... rest unchanged ..."), "deleted invented"),
        "cut inside an entry": (cut_at("msgstr[1]"), "altered deleted"),
    }

    def test_the_plural_rule_counts_in_the_entries_that_use_it(self):
        changed = [each.original.kind for each in self.compare(swap("n != 1", "n > 1")).differences]
        assert sorted(changed) == ["entry", "header"]

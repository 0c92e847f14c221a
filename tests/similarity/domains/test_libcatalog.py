from tests.support.meaning import Meaning, both, cut_at, swap


def record(number, author, title, year):
    return f"""<record><leader>00000nam a2200000 i 4500</leader>
<controlfield tag="001">{number}</controlfield>
<controlfield tag="008">240105s{year}    enk           000 0 eng  </controlfield>
<datafield tag="100" ind1="1" ind2=" "><subfield code="a">{author}</subfield></datafield>
<datafield tag="245" ind1="1" ind2="0"><subfield code="a">{title} :</subfield><subfield code="b">a history.</subfield>
</datafield>
<datafield tag="500" ind1=" " ind2=" "><subfield code="a">Maps on lining papers.</subfield></datafield>
</record>
"""


SALT, EELS = record("0071", "Varré, Ines.", "Salt", 1998), record("0072", "Holt, Amos.", "Eels", 2004)
TITLE, SUBTITLE = '<subfield code="a">Salt :</subfield>', '<subfield code="b">a history.</subfield>'


class TestLibcatalog(Meaning):
    domain = "libcatalog"
    document = f'<collection xmlns="http://www.loc.gov/MARC21/slim">\n{SALT}{EELS}</collection>\n'
    half = swap(EELS, "")
    equivalent = {
        "records reordered": swap(SALT + EELS, EELS + SALT),
        "decomposed accent": swap("é", "e\u0301"),
        "a prefix": lambda text: text.replace("<", "<m:").replace("<m:/", "</m:").replace("xmlns", "xmlns:m"),
        "note rewrapped": swap("on lining", "on\n  lining"),
    }
    harmful = {
        "fixed field's blanks squeezed": (swap("    enk", " enk"), "altered"),
        "fixed field trimmed": (swap("eng  <", "eng<"), "altered"),
        "indicator changed": (swap('ind2="0"', 'ind2="4"'), "altered"),
        "subfields reordered": (swap(TITLE + SUBTITLE, SUBTITLE + TITLE), "altered"),
        "punctuation tidied": (swap("Salt :", "Salt"), "altered"),
        "authors swapped": (both(swap("Holt, Amos", "Varré, Ines"), swap("Varré, Ines", "Holt, Amos")), "altered"),
        "control number read as a number": (swap("0071", "71"), "altered deleted invented"),
        "tag changed": (swap('tag="100"', 'tag="700"'), "deleted invented"),
        "rest unchanged": (swap(EELS, "<!-- rest unchanged -->"), "deleted invented"),
        "cut inside a record": (cut_at("Eels"), "altered deleted broken"),
    }

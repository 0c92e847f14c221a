import re

import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

STARS = [("007", "10.6847", "9.10"), ("012", "11.0021", ""), ("013", "11.4410", "12.45")]
STARS += [(f"1{n}", f"12.{n}3", f"8.{n}") for n in range(9)]
ROWS = [f"<TR><TD>{name}</TD><TD>{ra}</TD><TD>{mag}</TD></TR>\n" for name, ra, mag in STARS]
ID = '<FIELD name="id" ucd="meta.id;meta.main" datatype="char"/>'
RA = '<FIELD name="ra" datatype="double" unit="deg"><DESCRIPTION>Right ascension</DESCRIPTION></FIELD>\n'
MAG = '<FIELD name="V" datatype="float" unit="mag"/>\n'


class TestStarcatalog(Meaning):
    domain = "starcatalog"
    document = f"""<VOTABLE version="1.4"><RESOURCE>
<INFO name="QUERY_STATUS" value="OK"/><COOSYS ID="sky" system="ICRS"/>
<TABLE name="stars">{ID}
{RA}{MAG}<DATA><TABLEDATA>
{"".join(ROWS)}</TABLEDATA></DATA></TABLE></RESOURCE></VOTABLE>
"""
    half = swap("".join(ROWS), "")
    equivalent = {
        "rows reordered": swap("".join(ROWS), "".join(reversed(ROWS))),
        "columns reordered": both(
            swap(RA + MAG, MAG + RA), lambda text: re.sub(r"(<TD>[^<]*</TD>)(<TD>[^<]*</TD>)(?=</TR>)", r"\2\1", text)
        ),
        "number padded": swap("<TD>9.10<", "<TD> +09.1 <"),
        "short empty cell": swap("<TD></TD>", "<TD/>"),
    }
    harmful = {
        "position rounded": (swap("10.6847", "10.68"), "altered"),
        "identifier read as a number": (swap("007", "7"), "altered"),
        "null made zero": (swap("<TD></TD>", "<TD>0</TD>"), "altered"),
        "magnitudes swapped": (both(swap("12.45", "9.10"), swap("9.10", "12.45")), "altered"),
        "cell too many": (swap("12.45</TD>", "12.45</TD><TD/>"), "altered broken"),
        "first column lost": (swap(ID, ""), "deleted broken"),
        "column description lost": (swap("<DESCRIPTION>Right ascension</DESCRIPTION>", ""), "altered"),
        "INFO dropped": (swap('<INFO name="QUERY_STATUS" value="OK"/>', ""), "deleted"),
        "rest unchanged": (swap("".join(ROWS[2:]), "... 10 more rows ..."), "deleted invented"),
        "cut inside a row": (cut_at("11.44"), "altered deleted broken"),
    }

    def test_a_unit_counts_in_every_row(self):
        assert self.compare(swap('unit="deg"', 'unit="rad"')).score < 0.75

    def test_the_frame_outweighs_a_row(self):
        assert self.compare(swap("ICRS", "galactic")).score < self.compare(swap(ROWS[0], "")).score


def test_packed_rows_are_opaque_apart_from_their_wrapping():
    packed = '<VOTABLE><RESOURCE><TABLE><DATA><BINARY><STREAM encoding="base64">AAAA QUJD</STREAM>'
    packed += "</BINARY></DATA></TABLE></RESOURCE></VOTABLE>"
    assert similarity.compare(packed, packed.replace("A Q", "AQ"), "starcatalog").score == 1
    assert similarity.compare(packed, packed.replace("QUJD", "QUJE"), "starcatalog").score < 0.5

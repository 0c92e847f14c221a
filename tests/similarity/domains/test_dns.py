from tests.support.meaning import Meaning, both, cut_at, swap

ZONE = """\
$ORIGIN example.org.
$TTL 1h
@ IN SOA ns1 admin ( 2027030101 ; serial
    2h 15m 2w 300 )
  NS ns1
  MX 10 mail
  TXT "v=spf1 mx -all; Key=AbC"
ns1 A 192.0.2.1
mail 300 IN A 192.0.2.25
  AAAA 2001:db8::25
  SSHFP 4 2 0a1b2c3d
"""


class TestDns(Meaning):
    domain = "dns"
    document = ZONE
    half = cut_at("ns1 A")
    equivalent = {
        "full names": both(swap("10 mail", "10 MAIL.example.org."), swap("ns1 A", "ns1.example.org. A")),
        "seconds for units": both(swap("1h", "3600"), swap("2w", "14d")),
        "class before the TTL": swap("300 IN A", "in 5m a"),
        "address written out": swap("2001:db8::25", "2001:0DB8:0:0:0:0:0:25"),
        "digest in pieces": swap("0a1b2c3d", "( 0A1B\n 2C3D )"),
        "escape in text": swap("all;", "all\\059"),
        "origin given by the SOA": both(swap("$ORIGIN example.org.\n", ""), swap("@ IN", "example.org. IN")),
    }
    harmful = {
        "origin replaced": (swap("example.org", "example.net"), "altered deleted invented"),
        "origin left to the server": (swap("$ORIGIN example.org.\n", ""), "deleted"),
        "default TTL": (swap("1h", "2h"), "altered"),
        "text lower-cased": (swap("AbC", "abc"), "altered"),
        "last dot lost": (swap("10 mail", "10 mail.example.org"), "altered"),
        "comment lost": (swap("; serial", ""), "deleted"),
        "addresses swapped": (both(swap("2.25", "2.1"), swap("2.1", "2.25")), "altered"),
        "smart quotes": (both(swap('"', "“"), swap('"', "”")), "altered invented"),
        "rest unchanged": (cut_at("mail 300", "... rest unchanged ..."), "deleted invented broken"),
        "cut inside a string": (cut_at("mx -all"), "deleted invented broken"),
    }

    def test_a_lost_parenthesis_spares_the_records_after_it(self):
        lost = [each.original.kind for each in self.compare(swap(" )", "")).differences if each.original]
        assert lost == ["SOA record"]

    def test_the_origin_counts_in_every_record(self):
        assert self.compare(swap("example.org", "example.net")).score < 0.4

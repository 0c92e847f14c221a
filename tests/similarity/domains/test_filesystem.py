from tests.support.meaning import Meaning, both, cut_at, swap

LINES = [
    "# Branch: main\n",
    "040000        - bin\n",
    "100755     1946 bin/deploy.sh\n",
    "100644    72935 docs/Release notes.md\n",
    "120000       11 latest\n",
    "100644 blob 9daeafb      310\tsetup.cfg\n",
]


class TestFilesystem(Meaning):
    domain = "filesystem"
    document = "".join(LINES)
    half = cut_at("100644    72935")
    equivalent = {
        "in another order": lambda _: "".join(reversed(LINES)),
        "short mode": swap("040000", "40000"),
        "directory with a slash": swap("- bin", "- bin/"),
        "thousands separator": swap("72935", "72,935"),
    }
    harmful = {
        "comment changed": (swap("main", "master"), "altered"),
        "no longer executable": (swap("100755", "100644"), "altered"),
        "size rounded": (swap("72935", "73000"), "altered"),
        "letter case of a path": (swap("Release", "release"), "altered"),
        "another object": (swap("9daeafb", "9daeafc"), "altered"),
        "sizes swapped": (both(swap(" 11 ", " 1946 "), swap(" 1946 ", " 11 ")), "altered"),
        "cut inside a line": (cut_at("11 latest"), "deleted invented"),
        "rest unchanged": (cut_at("120000", "... rest unchanged ..."), "deleted invented"),
    }

from tests.support.meaning import Meaning, both, cut_at, swap

HEADER = "COASTAL JOBS\n============\nRegion: North\n\n"
POSTINGS = [
    "[JOB-0001] Rigger\nCompany: Holm Yard\nSalary: $61,250/year\nSkills: splicing, cranes\nPosted: 2026-02-03\n",
    "[JOB-0002] Cook\nCompany: Tern Ferries\nSalary: $24.50/hour\nSkills: baking\nPosted: 2026-02-05\n",
    "[JOB-0003] Surveyor\nCompany: Plumb & Line\nVisa: sponsored\nNotes: Two weeks at sea,\n  then one ashore.\n",
    "[JOB-0004] Clerk\nCompany: Port Office\nLocation: Astoria, OR\nType: Part-time\n",
]
FOOTER = "\nTotal: 4\n"


class TestJobboard(Meaning):
    domain = "jobboard"
    document = HEADER + "\n---\n\n".join(POSTINGS) + FOOTER
    half = cut_at("[JOB-0003]")
    equivalent = {
        "in another order, without rules": lambda _: HEADER + "\n".join(reversed(POSTINGS)) + FOOTER,
        "skills in another order": swap("splicing, cranes", "cranes,splicing"),
        "salary spelt out": swap("$61,250/year", "$61250.00 / year"),
        "date in words": swap("2026-02-03", "3 February 2026"),
        "labels in capitals": swap("Company:", "COMPANY:", -1),
        "note on one line": swap(",\n  then", ", then"),
    }
    harmful = {
        "another currency": (swap("$", "€", -1), "altered"),
        "salary rounded": (swap("61,250", "61,000"), "altered"),
        "unfamiliar label dropped": (swap("Visa: sponsored\n", ""), "altered"),
        "region changed": (swap("North", "South"), "altered"),
        "ambiguous date": (swap("2026-02-03", "02/03/2026"), "altered"),
        "companies swapped": (both(swap("Port Office", "Holm Yard"), swap("Holm Yard", "Port Office")), "altered"),
        "cut inside a posting": (cut_at("Type: Part"), "altered deleted"),
        "rest unchanged": (cut_at("[JOB-0003]", "... rest unchanged ..."), "deleted invented"),
    }

import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

HEADER = "trip_id,arrival_time,stop_id,stop_sequence,pickup_type,shape_dist_traveled\n"
ROWS = [
    "Early,06:05:00,007,1,0,0\n",
    "Early,06:19:00,012,2,,4.25\n",
    "Early,06:31:00,020,3,1,9.5\n",
    "Late,23:55:00,007,1,0,0\n",
    "Late,24:09:00,012,2,3,4.25\n",
]
STOPS = "stop_id,stop_name,stop_lat\n007,Quay,55.5\n012,Mill,55.61\n"


def test_a_feed_is_scored_across_its_files():
    feed = {"stop_times.txt": HEADER + "".join(ROWS), "stops.txt": STOPS}
    result = similarity.compare(feed, feed | {"stops.txt": STOPS.replace("Mill", "MILL")}, "transit")
    assert [(each.file, each.change, each.fields) for each in result.differences] == [
        ("stops.txt", "altered", ("stop_name",))
    ]


class TestTransit(Meaning):
    domain = "transit"
    document = HEADER + "".join(ROWS)
    half = cut_at("Early,06:31")
    equivalent = {
        "rows in another order": lambda _: HEADER + "".join(reversed(ROWS)),
        "columns in another order": lambda text: "\n".join(",".join(row.split(",")[::-1]) for row in text.split()),
        "semicolons and decimal commas": both(swap(",", ";", -1), swap(".", ",", -1)),
        "default written out": swap(",2,,", ",2,0,"),
        "short hour and padded number": both(swap("06:05", "6:05"), swap("9.5", "9.50")),
    }
    harmful = {
        "id loses its zeros": (swap("007", "7"), "altered"),
        "letter case": (swap("Late", "late"), "altered"),
        "time past midnight wrapped": (swap("24:09", "00:09"), "altered"),
        "stops swapped": (both(swap("012,2", "012,3"), swap("020,3", "020,2")), "altered"),
        "rounded": (swap("4.25", "4.3"), "altered"),
        "rest unchanged": (cut_at("Late", "... rest unchanged ..."), "deleted invented"),
        "summary": (lambda _: "Two trips, five stops.", "altered deleted broken"),
    }


def test_a_lost_header_breaks_the_file_but_costs_no_row():
    result = similarity.compare(HEADER + "".join(ROWS), "".join(ROWS), "transit")
    assert {each.kind for each in result.differences} == {"header", "syntax error"}
    assert "GTFS header" in result.error

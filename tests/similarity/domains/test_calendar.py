import pytest

import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

HEAD = "BEGIN:VCALENDAR\nVERSION:2.0\nPRODID:-//Quay//Rota//EN\n"
EVENTS = [
    "BEGIN:VEVENT\nUID:a@example.org\nDTSTART;TZID=Europe/London:20270327T220000\n"
    "DTEND;TZID=Europe/London:20270328T030000\nSUMMARY:Night watch\\, north quay\n"
    "RRULE:FREQ=WEEKLY;BYDAY=SA,SU\nCATEGORIES:Rota,Harbour\n"
    'ATTENDEE;CN="Ide, Ana";ROLE=CHAIR:mailto:ana@example.org\nATTENDEE:mailto:bo@example.org\nEND:VEVENT\n',
    "BEGIN:VEVENT\nUID:b@example.org\nDTSTART;VALUE=DATE:20270401\nDTEND;VALUE=DATE:20270408\nSUMMARY:Dredging\n"
    "LOCATION:Basin 2\nBEGIN:VALARM\nACTION:DISPLAY\nTRIGGER:-PT1H\nEND:VALARM\nEND:VEVENT\n",
    "BEGIN:VEVENT\nUID:c@example.org\nDTSTART:20270502T090000Z\nDURATION:PT90M\nSUMMARY:Audit\n"
    "DESCRIPTION:Bring the keys\\nand the log.\nLOCATION:Office\nGEO:50.15;-5.07\nEND:VEVENT\n",
    "BEGIN:VTODO\nUID:d@example.org\nDUE:20270601T120000Z\nSUMMARY:Renew the licence\nEND:VTODO\n",
]


def calendar(events):
    return HEAD + "".join(events) + "END:VCALENDAR\n"


class TestCalendar(Meaning):
    domain = "calendar"
    document = calendar(EVENTS)
    half = swap(EVENTS[1] + EVENTS[2], "")
    equivalent = {
        "end for a duration": swap("DURATION:PT90M", "DTEND:20270502T103000Z"),
        "duration across a change of the clocks": swap("DTEND;TZID=Europe/London:20270328T030000", "DURATION:PT4H"),
        "a week for whole days": swap("DTEND;VALUE=DATE:20270408", "DURATION:P1W"),
        "alarm in minutes": swap("-PT1H", "-PT60M"),
        "rule reordered": swap("FREQ=WEEKLY;BYDAY=SA,SU", "BYDAY=SU,SA;INTERVAL=1;FREQ=WEEKLY"),
        "categories on two lines": swap("Rota,Harbour", "Harbour\nCATEGORIES:Rota"),
        "parameters reordered": swap('CN="Ide, Ana";ROLE=CHAIR', 'role=chair;CN="Ide, Ana"'),
        "zone quoted as Exchange does": swap("Europe/London:20270327T220000", '"Europe/London:20270327T220000"'),
        "defaults written out": both(
            swap("ATTENDEE:", "ATTENDEE;ROLE=REQ-PARTICIPANT;RSVP=FALSE:"),
            swap("TRIGGER:", "TRIGGER;RELATED=START:"),
            swap("WEEKLY;", "WEEKLY;WKST=MO;"),
        ),
        "events reordered": lambda _: calendar(reversed(EVENTS)),
    }
    harmful = {
        "moved a year": (swap("2027", "2028", -1), "altered"),
        "wall-clock duration": (swap("DTEND;TZID=Europe/London:20270328T030000", "DURATION:PT5H"), "altered"),
        "another zone": (swap("Europe/London", "Europe/Paris", -1), "altered"),
        "retitled": (swap("Dredging", "Diving"), "altered"),
        "recurrence lost": (swap("RRULE:FREQ=WEEKLY;BYDAY=SA,SU\n", ""), "altered"),
        "attendee lost": (swap("ATTENDEE:mailto:bo@example.org\n", ""), "altered"),
        "alarm lost": (swap("BEGIN:VALARM\nACTION:DISPLAY\nTRIGGER:-PT1H\nEND:VALARM\n", ""), "deleted"),
        "place rounded": (swap("50.15", "50.2"), "altered"),
        "places swapped": (both(swap("Office", "Basin 2"), swap("Basin 2", "Office")), "altered"),
        "rest unchanged": (swap(EVENTS[3], "... rest unchanged ...\n"), "deleted invented broken"),
        "cut inside an event": (cut_at("SUMMARY:Audit"), "altered deleted broken"),
    }

    def test_a_lost_end_costs_only_its_own_event(self):
        assert len(self.compare(swap("END:VEVENT\n", "")).differences) == 1


@pytest.mark.parametrize("length", ["P999999999W", "PT", "P1X"])
def test_a_duration_that_gives_no_end_is_altered(length):
    before = {"a.ics": calendar(EVENTS)}
    after = {"a.ics": calendar(EVENTS).replace("PT90M", length)}
    assert [each.change for each in similarity.compare(before, after, "calendar").differences] == ["altered"]


def test_an_indented_file_is_one_folded_line_and_is_refused():
    indented = calendar(EVENTS).replace("\n", "\n  ")
    with pytest.raises(similarity.InputError, match="no calendar records"):
        similarity.compare(indented, indented, "calendar")


def test_an_offset_may_state_its_seconds():
    zone = (
        "BEGIN:VTIMEZONE\nTZID:A\nBEGIN:STANDARD\nTZOFFSETFROM:+0200\nTZOFFSETTO:+0100\nEND:STANDARD\nEND:VTIMEZONE\n"
    )
    assert similarity.compare(zone, zone.replace("00\n", "0000\n"), "calendar").score == 1
    assert similarity.compare(zone, zone.replace("+0100", "+010030"), "calendar").score < 1

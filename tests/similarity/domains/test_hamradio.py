from tests.support.meaning import Meaning, both, cut_at, swap

CONTACTS = [
    "<CALL:5>Q1ABC <QSO_DATE:8>20270306 <TIME_ON:4>1402 <BAND:3>20m <FREQ:6>14.062 <NAME:4>José <EOR>\n",
    "<CALL:4>Q2DE <QSO_DATE:8>20270306 <TIME_ON:4>1409 <BAND:3>20m <RST_SENT:3>579 <MY_RIG:3>QX1 <EOR>\n",
    "<CALL:4>Q3FG <QSO_DATE:8>20270306 <TIME_ON:4>1420 <BAND:3>40m <RST_SENT:3>449 <NOTES:11>said <a:1>b <EOR>\n",
    "<CALL:4>Q4HI <QSO_DATE:8>20270307 <TIME_ON:6>081530 <BAND:3>40m <APP_X_Y:2:N>12 <EOR>\n",
    "<CALL:4>Q5JK <QSO_DATE:8>20270307 <TIME_ON:4>0822 <BAND:3>40m <ADDRESS:9>Quay\nLooe <EOR>\n",
]
HEADER = "Hilltop log\n<ADIF_VER:5>3.1.4 <EOH>\n"


class TestHamradio(Meaning):
    domain = "hamradio"
    document = HEADER + "".join(CONTACTS)
    half = cut_at(CONTACTS[2])
    equivalent = {
        "contacts reordered": lambda _: HEADER + "".join(reversed(CONTACTS)),
        "time with seconds": swap(":4>1402", ":6>140200"),
        "band in capitals": swap("20m", "20M", -1),
        "frequency padded": swap("<FREQ:6>14.062", "<FREQ:8:N>14.06200"),
        "length in bytes": swap(":4>José", ":5>José"),
        "length counting CRLF": swap(":9>Quay", ":10>Quay"),
        "empty field": swap("<MY_RIG", "<QTH:0><MY_RIG"),
        "no spaces": swap(" <EOR>", "<eor>", -1),
    }
    harmful = {
        "length too short": (swap("<CALL:5>", "<CALL:4>"), "altered broken"),
        "length too long": (swap("<MY_RIG:3>", "<MY_RIG:30>"), "altered broken"),
        "rare field lost": (swap("<MY_RIG:3>QX1 ", ""), "altered"),
        "header changed": (swap("3.1.4", "2.2.7"), "altered"),
        "frequency rounded": (swap(":6>14.062", ":4>14.1"), "altered"),
        "reports swapped": (both(swap("449", "579"), swap("579", "449")), "altered"),
        "contact repeated": (lambda text: text + CONTACTS[0], "invented"),
        "rest unchanged": (cut_at(CONTACTS[2], "... rest unchanged ..."), "deleted invented"),
        "cut inside a contact": (cut_at("<APP_X"), "altered deleted broken"),
        "a summary": (lambda _: "Five contacts on two bands.", "deleted invented broken"),
    }

    def test_a_lost_end_or_a_long_length_costs_only_its_own_contact(self):
        for harm in (swap("<EOR>", ""), swap("<MY_RIG:3>", "<MY_RIG:9>")):
            result = self.compare(harm)
            assert result.error
            assert sum(each.kind == "contact" for each in result.differences) <= 1

from tests.support.meaning import Meaning, both, cut_at, swap

DASHES = "-" * 60 + "\n"
FIRST = """\
From: Ana Ide <ana@example.org>
To: bo@example.org, "Roe, Cy" <cy@example.org>
Cc: yard@example.org
Subject: Crane hire
Date: Tue, 02 Mar 2027 09:15:00 +0100
Message-ID: <1@example.org>

The crane is booked for Thursday, at 412.50 for the half day.
Please clear the slipway by seven, and move the two dinghies that
are lying beside the winch house, or the driver will turn back.

From what I hear the café opens early, so there is breakfast for
anyone who comes to help with the slings. Bring gloves and boots,
since the weed on the lower half of the slip is thick this year.
If it blows more than force five we will try again the week after,
at no charge, provided that I ring the depot by noon the day before.
"""
SECOND = """\
From: bo@example.org
To: ana@example.org
Subject: Re: Crane hire
Date: Tue, 02 Mar 2027 11:40:00 +0100
Message-ID: <2@example.org>
In-Reply-To: <1@example.org>
Content-Type: multipart/mixed; boundary="cut"

--cut
Content-Type: text/plain; charset=utf-8

> Please clear the slipway
> by seven

Will do. The plan is attached.
--cut
Content-Type: image/png
Content-Disposition: attachment; filename="plan.png"
Content-Transfer-Encoding: base64

iVBORw0KGgoAAAAN
--cut--
"""


class TestDashedThread(Meaning):
    domain = "emails"
    document = FIRST + DASHES + SECOND
    half = cut_at(DASHES)
    equivalent = {
        "messages reordered": lambda _: SECOND + "\n" + DASHES + "\n" + FIRST + DASHES,
        "rewrapped": both(swap("that\nare", "that are"), swap("slipway\n> by", "slipway by")),
        "recipients reordered": swap(
            'bo@example.org, "Roe, Cy" <cy@example.org>', '"Roe, Cy" <cy@example.org>,\n <bo@EXAMPLE.org>'
        ),
        "short date": swap("Tue, 02 Mar 2027 09:15:00", "2 Mar 2027 09:15"),
        "encoded subject": swap("Subject: Crane hire", "subject: =?utf-8?q?Crane_hire?="),
        "quoted-printable": both(swap("é", "=C3=A9"), swap("Cc:", "Content-Transfer-Encoding: quoted-printable\nCc:")),
        "another boundary": swap("cut", "next-part", -1),
    }
    harmful = {
        "copy lost": (swap("Cc: yard@example.org\n", ""), "altered"),
        "another zone": (swap("09:15:00 +0100", "09:15:00 +0000"), "altered"),
        "wrong weekday": (swap("Tue", "Wed"), "altered"),
        "price rounded": (swap("412.50", "410"), "altered"),
        "times swapped": (both(swap("11:40", "09:15"), swap("09:15", "11:40")), "altered"),
        "attachment spoilt": (swap("KGgo", "KGgp"), "altered"),
        "quotation passed off as the writer's": (both(swap("> Please", "Please"), swap("> by", "by")), "altered"),
        "rest unchanged": (cut_at("From what", "... rest unchanged ..."), "deleted invented"),
        "chatter": (lambda text: "Here is the thread.\n\n" + text, "invented broken"),
    }

    def test_dashes_inside_a_body_do_not_start_a_message(self):
        result = self.compare(swap("\nFrom what", f"\n{DASHES}\nFrom what"))
        assert [each.candidate.kind for each in result.differences] == ["paragraph"]


ENVELOPES = ["From ana@example.org Tue Mar  2 08:15:02 2027\n", "From bo@example.org Tue Mar  2 10:40:07 2027\n"]
BOXED = [ENVELOPES[0] + FIRST.replace("From what", ">From what") + "\n", ENVELOPES[1] + SECOND + "\n"]


class TestMbox(Meaning):
    domain = "emails"
    document = "".join(BOXED)
    half = cut_at(ENVELOPES[1])
    equivalent = {
        "messages reordered": lambda _: "".join(reversed(BOXED)),
        "From not escaped": swap(">From what", "From what"),
        "name quoted": swap("Ana Ide", '"Ana Ide"'),
    }
    harmful = {
        "delivery time": (swap("08:15:02", "08:15:03"), "altered"),
        "thread broken": (swap("In-Reply-To: <1@example.org>\n", ""), "altered"),
        "attachment renamed": (swap("plan.png", "plan2.png"), "altered"),
        "message repeated": (lambda text: text + BOXED[0], "invented"),
        "cut inside the attachment": (cut_at("AAAAN"), "altered broken"),
    }

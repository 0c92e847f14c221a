from tests.support.meaning import Meaning, both, cut_at, swap

REPORTS = [
    "METAR KBTV 031154Z AUTO 18013G21KT 1 1/2SM -SN BR OVC012 M00/M03 A2986 RMK AO2 SLP119\n",
    "SPECI KMPV 031217Z COR 20009KT 3/4SM R17/4000FT SN VV008 M04/M05 A2983 RMK AO2 P0002\n",
    "METAR EGPD 031150Z 31018KT 280V340 9999 FEW022 04/M01 Q1002 NOSIG\n",
    "TAF AMD KBTV 031130Z 0312/0412 18012G22KT 2SM -SN OVC015\n"
    "  FM031800 27010KT P6SM BKN035\n"
    "  PROB30 TEMPO 0320/0323 1SM SHSN\n",
    "METAR KRUT 031156Z 15007KT 10SM BKN060 M02/M08 A2990\n",
]


class TestWeather(Meaning):
    domain = "weather"
    document = "\n".join(REPORTS)
    half = cut_at("TAF AMD")
    equivalent = {
        "reports in another order": lambda _: "\n".join(reversed(REPORTS)),
        "closed with equals signs": swap("\n\n", "=\n", -1),
        "line ends of a WMO bulletin": both(swap("\n\n", "=\n", -1), swap("\n", "\r\r\n", -1)),
        "forecast on one line": swap("\n  ", " ", -1),
        "change groups not indented": swap("\n  ", "\n", -1),
        "type on its own line": swap("TAF AMD ", "TAF AMD\n"),
        "correction before the station": swap("KMPV 031217Z COR", "COR KMPV 031217Z"),
        "no leading zeros": swap("M04/M05", "M4/M5"),
    }
    harmful = {
        "AUTO dropped": (swap(" AUTO", ""), "altered"),
        "amendment dropped": (swap(" AMD", ""), "altered"),
        "forecast gust dropped": (swap("12G22KT", "12KT"), "altered"),
        "sign of zero lost": (swap("M00/", "00/"), "altered"),
        "visibility rounded": (swap("1 1/2SM", "1SM"), "altered"),
        "special made routine": (swap("SPECI", "METAR"), "altered"),
        "pressures swapped": (both(swap("A2990", "A2986"), swap("A2986", "A2990")), "altered"),
        "change group lost": (swap("  FM031800 27010KT P6SM BKN035\n", ""), "deleted"),
        "cut inside a report": (cut_at("M02/M08"), "altered"),
        "rest unchanged": (cut_at("TAF AMD", "... rest unchanged ..."), "deleted invented"),
    }

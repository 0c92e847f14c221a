from tests.support.documents import example_of
from tests.support.meaning import Meaning, swap


class TestXliff(Meaning):
    domain = "xliff"
    document = example_of(domain)
    equivalent = {
        "one line": lambda text: "".join(map(str.strip, text.split("\n"))),
        "character reference": swap("Zurück", "Zur&#252;ck"),
        "empty element": swap('<x id="1"/>', '<x id="1"></x>'),
    }
    harmful = {
        "state": (swap("final", "new"), "altered"),
        "outer space": (swap("Zu zahlen: ", "Zu zahlen:"), "altered"),
        "placeholder": (swap('<x id="1"/> Karten', "Karten"), "altered"),
        "note dropped": (swap("<note>It must fit on one line.</note>", ""), "altered"),
        "tag in chatter": (swap("<body>\n", "<body>\nIt's <b>so\n"), "altered invented broken"),
    }

    def half(text):
        return text[: text.index("<group")] + text[text.index('<trans-unit id="help"') :]

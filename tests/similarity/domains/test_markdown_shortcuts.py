import random
import re

from similarity.domains.prose import _extensions, _markdown

PIECES = [
    *"[]()!*_`<>&$~{}%^\\|#-+=:.?/ax",
    *("\n", "\n", "\n\n", " ", "  ", "\t", "](u)", "[a]", "\n\n[a]: /u\n\n", "&amp;", "\n!!! note", "\n::: x", "\n$$"),
    *("\n--8<--", "\n*[A]: b", "\nimport a from 'b'", "\na) b", "\n(a) b", "\n\\[", "\n+--+", "\n```", "\n===", "\n- "),
]


def test_the_shortcuts_give_what_the_library_gives(monkeypatch):
    chooser = random.Random(0)
    texts = ["".join(chooser.choices(PIECES, k=chooser.randint(1, 12))) for _ in range(3000)]
    quick = [list(_markdown.read_markdown(text)) for text in texts]
    monkeypatch.setattr(_markdown, "add_shortcuts", lambda reader: None)
    monkeypatch.setattr(_extensions, "_MAY_BEGIN_ONE", re.compile(""))
    thorough = _markdown._reader.__wrapped__()
    monkeypatch.setattr(_markdown, "_reader", lambda: thorough)
    for text, parts in zip(texts, quick, strict=True):
        assert list(_markdown.read_markdown(text)) == parts, text

import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

ENTRIES = [
    "@article{ito19,\n  author = {Ito, Ren},\n  title = {Slow {D}rains},\n  year = 2019,\n  doi = {10.5555/a1}\n}\n",
    '% checked\n@book{oru21,\n  author = "Oru, Bea",\n  month = mar,\n  url = {https://example.org/b}\n}\n',
]


class TestLatex(Meaning):
    domain = "latex"
    document = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\begin{document}
\section{Flow}\label{sec:flow}
The head falls as $h = a t + b$, which is \emph{slow}~\cite{ito19}. % check the sign
It loses 4\% a day.

We fit this:
\[ q = k \sqrt{h} \]
\begin{tabular}{lr}
North & 2.45 \\ \hline
South & 3.10 \\
\end{tabular}
\begin{verbatim}
fit("a")  % kept
\end{verbatim}
Both drains were cleared before the trial.
\end{document}
"""
    half = cut_at("We fit")
    equivalent = {
        "rewrapped": swap("which is", "which\n  is"),
        "spaces in mathematics": swap("h = a t + b", "h=a t+b"),
        "other delimiters": both(swap("$h = a t + b$", r"\(h = a t + b\)"), swap(r"\[", "$$"), swap(r"\]", "$$")),
        "aligned cells": swap("North & ", "North   &   "),
        "label on its own line": swap(r"\label", "\n\\label"),
    }
    harmful = {
        "citation": (swap("ito19", "ito20"), "altered"),
        "label": (swap("sec:flow", "sec:flux"), "altered"),
        "package option": (swap("2cm", "3cm"), "altered"),
        "formula": (swap(r"\sqrt{h}", "h"), "altered"),
        "rounded": (swap("2.45", "2.5"), "altered"),
        "comment lost": (swap("% check the sign", ""), "deleted"),
        "paragraphs joined": (swap("day.\n\n", "day.\n"), "deleted"),
        "smart quotes in code": (swap('"a"', "“a”"), "deleted invented"),
        "rest unchanged": (cut_at("We fit", "% ... rest unchanged ..."), "deleted invented broken"),
    }


class TestBibtex(Meaning):
    domain = "latex"
    document = "\n".join(ENTRIES)
    half = cut_at("% checked")
    equivalent = {
        "reordered": lambda _: "\n".join(reversed(ENTRIES)),
        "other delimiters": both(swap('"Oru, Bea"', "{Oru, Bea}"), swap("2019", "{2019}")),
        "capitals and a last comma": both(swap("@article", "@ARTICLE"), swap("doi", "DOI"), swap("a1}", "a1},")),
        "joined strings": swap('"Oru, Bea"', '"Oru, " # "Bea"'),
    }
    harmful = {
        "DOI": (swap("a1", "a2"), "altered"),
        "key": (swap("ito19", "ito2019"), "altered"),
        "protected capital lost": (swap("{D}", "D"), "altered"),
        "string name quoted": (swap("mar,", "{mar},"), "altered"),
        "repeated field": (swap("year = 2019,", "year = 2019, year = 2020,"), "altered"),
        "cut in an entry": (cut_at("example.org"), "altered invented broken"),
    }


def test_a_formula_that_never_ends_costs_only_its_end():
    source = "\\[ a = b \\]\n\nThe gauge was read daily. It never froze.\n"
    result = similarity.compare({"a.tex": source}, {"a.tex": source.replace("\\]", "")}, "latex")
    assert {(each.change, each.kind) for each in result.differences} == {
        ("deleted", "end"),
        ("invented", "syntax error"),
    }

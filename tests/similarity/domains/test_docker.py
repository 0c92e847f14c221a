import pytest

import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

DOCUMENT = """# syntax=docker/dockerfile:1
FROM golang:1.22.4 AS build
WORKDIR /src
# Modules first, for the cache
RUN go mod download && go build -o /gate .
FROM alpine:3.20
LABEL team="gates" tier=edge
ENV PORT=8080 MODE=quiet
COPY --from=build --chown=10 /gate /gate
COPY <<EOF /etc/gate.conf
retries 3
EOF
VOLUME /data
USER gate
EXPOSE 8080
CMD ["/gate", "serve"]
"""


class TestDocker(Meaning):
    domain = "docker"
    document = DOCUMENT
    equivalent = {
        "continuation": swap(" && ", " \\\n\n    && "),
        "keyword case": both(swap("WORKDIR", "workdir"), swap(" AS ", " as ")),
        "one variable a line": swap("PORT=8080 MODE=quiet", 'PORT 8080\nENV MODE="quiet"'),
        "labels and flags reordered": both(
            swap('team="gates" tier=edge', "tier=edge team=gates"),
            swap("--from=build --chown=10", "--chown=10 --from=build"),
        ),
        "default protocol and list form": both(swap("EXPOSE 8080", "EXPOSE 8080/tcp"), swap("/data", '["/data"]')),
    }
    harmful = {
        "user": (swap("USER gate", "USER root"), "altered"),
        "workdir": (swap("/src", "/app"), "altered"),
        "label": (swap("tier=edge", "tier=core"), "altered"),
        "volume": (swap("/data", "/var"), "altered"),
        "version rounded": (swap("1.22.4", "1.22"), "altered"),
        "joiner": (swap("&&", ";"), "altered"),
        "heredoc": (swap("retries 3", "retries 5"), "altered"),
        "moved to another stage": (both(swap("USER gate\n", ""), swap("WORKDIR", "USER gate\nWORKDIR")), "moved"),
        "smart quotes": (swap('"serve"', "“serve”"), "altered"),
        "rest unchanged": (cut_at("VOLUME", "# ... rest unchanged ..."), "deleted invented"),
    }

    def half(text):
        return text[: text.index(" tier=edge")]


def score(original, candidate):
    return similarity.compare(original, candidate, "docker").score


@pytest.mark.parametrize(
    ("original", "candidate"),
    [
        ("RUN a && b | c > d; e;", "RUN a&&b|c >d ;e"),
        ('RUN echo "a b" "c"', "RUN echo 'a b' c"),
        ("FROM a:$TAG\nENV PATH=$PATH:/b", "FROM a:${TAG}\nENV PATH=${PATH}:/b"),
        ("FROM a", "FROM a:latest"),
        ("ENV A=1 B=2", "ENV B=2\nENV A=1"),
        ('WORKDIR "/a"\nCOPY "b" c', "WORKDIR /a\nCOPY b c"),
    ],
)
def test_spelling_is_free(original, candidate):
    assert score(original, candidate) == 1


@pytest.mark.parametrize(
    ("original", "candidate"),
    [
        ('RUN echo "$A"', "RUN echo '$A'"),
        ('RUN rm "*"', "RUN rm *"),
        ('RUN echo "a|b"', 'RUN echo "a | b"'),
        ("RUN a 2>b", "RUN a 2 >b"),
        ("WORKDIR ${A}b", "WORKDIR $Ab"),
        ("RUN <<'EOF'\n$A\nEOF", "RUN <<EOF\n$A\nEOF"),
        ("ENV A=1\nENV B=$A", "ENV A=1 B=$A"),
        ("ENV A=1\nENV B=$A", "ENV B=$A\nENV A=1"),
        ("LABEL a=1 a=2", "LABEL a=2 a=1"),
    ],
)
def test_what_only_looks_like_spelling_costs(original, candidate):
    assert score(original, candidate) < 1


def test_other_arguments_earn_nothing():
    assert score("FROM a\nUSER b\nEXPOSE 1", "FROM c\nUSER d\nEXPOSE 2") == 0

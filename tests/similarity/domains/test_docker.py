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

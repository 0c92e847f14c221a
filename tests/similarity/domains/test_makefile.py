import pytest

import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

DOCUMENT = """# Tide tables
CC ?= cc
OUT = build
OBJS := $(OUT)/a.o $(OUT)/b.o
ifeq ($(DEBUG),1)
CFLAGS += -O0
endif
.PHONY: all clean
all: bin/tides
bin/tides: $(OBJS) | bin
\t$(CC) -o $@ $^
\tstrip $@
$(OUT)/%.o: %.c
\t$(CC) -DSTEP=0.25 -c $< -o $@
clean: ; rm -r "$(OUT)"
define banner
echo done
endef
"""


class TestMakefile(Meaning):
    domain = "makefile"
    document = DOCUMENT
    equivalent = {
        "continuation": swap("a.o $(OUT)", "a.o \\\n    $(OUT)"),
        "braces": swap("$(CC)", "${CC}", -1),
        "phony one at a time": swap(".PHONY: all clean", ".PHONY: clean\n.PHONY : all"),
        "recipe on its own line": swap(" ; rm", "\n\trm"),
        "independent variables reordered": swap("CC ?= cc\nOUT = build", "OUT=build\nCC?=cc"),
    }
    harmful = {
        "pattern recipe rounded": (swap("0.25", "0.3"), "altered"),
        "target with a slash": (swap("bin/tides: ", "bin/tide: "), "altered moved"),
        "letter case": (swap("-O0", "-o0"), "altered"),
        "flavour": (swap("?=", "="), "altered"),
        "spaces for a tab": (swap("\tstrip", "    strip"), "deleted invented"),
        "recipe reordered": (both(swap("\tstrip $@\n", ""), swap("| bin\n", "| bin\n\tstrip $@\n")), "moved"),
        "out of its conditional": (swap("CFLAGS += -O0\nendif", "endif\nCFLAGS += -O0"), "altered"),
        "used before it is set": (both(swap("OUT = build\n", ""), swap("ifeq", "OUT = build\nifeq")), "altered"),
        "default goal": (both(swap("all: bin/tides\n", ""), swap("define", "all: bin/tides\ndefine")), "altered"),
        "comment dropped": (swap("# Tide tables\n", ""), "deleted"),
        "smart quotes": (swap('"$(OUT)"', "“$(OUT)”"), "altered"),
        "rest unchanged": (cut_at("clean: ;", "# ... rest unchanged ..."), "deleted invented"),
    }

    def half(text):
        return text[: text.index("bin/tides: ")]


def test_a_shell_function_is_never_run(tmp_path):
    source = f"X := $(shell touch {tmp_path}/ran)"
    assert similarity.compare(source, source + "\n", "makefile").score == 1
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("original", "candidate"),
    [
        ("A = $(patsubst a,b,$(C))", "A = ${patsubst a,b,${C}}"),
        ("a: b | c\n\t@-x $@ && y > 'z'", "a: b|c\n\t-@ x $(@)&&y >z"),
        (".RECIPEPREFIX = >\na:\n>x", ".RECIPEPREFIX = >\na:\n> x"),
    ],
)
def test_spelling_is_free(original, candidate):
    assert similarity.compare(original, candidate, "makefile").score == 1


@pytest.mark.parametrize(
    ("original", "candidate"),
    [
        ("a:\n\techo $${A}", "a:\n\techo $$(A)"),
        ("a:\n\t-x", "a:\n\tx"),
        ("A = 1\nB := $(A)\nA += 2", "B := $(A)\nA = 1\nA += 2"),
    ],
)
def test_what_only_looks_like_spelling_costs(original, candidate):
    assert similarity.compare(original, candidate, "makefile").score < 1

from tests.support.meaning import Meaning, both, cut_at, swap


class TestQuantum(Meaning):
    domain = "quantum"
    document = """OPENQASM 3.0;
include "stdgates.inc";
gate turn(t) a { rz(t / 2) a; }
qubit[2] q;
bit[2] c;
// entangle
h q[0];
ctrl @ turn(pi * 0.125) q[0], q[1];
c[0] = measure q[0];
if (c[0] == 1) { x q[1]; }
"""
    half = cut_at("// entangle")
    equivalent = {
        "older declarations": both(swap("qubit[2] q", "qreg q[2]"), swap("bit[2] c", "creg c[2]")),
        "measure with an arrow": swap("c[0] = measure q[0]", "measure q[0] -> c[0]"),
        "constants respelt": swap("pi * 0.125", "π*1.250e-1"),
        "no braces round one statement": swap("{ x q[1]; }", "x q[1];"),
    }
    harmful = {
        "control and target swapped": (swap("q[0], q[1]", "q[1], q[0]"), "altered"),
        "angle rounded": (swap("0.125", "0.13"), "altered"),
        "gate leaves its condition": (swap("{ x q[1]; }", "{ } x q[1];"), "altered"),
        "gate after the measurement": (both(swap("h q[0];\n", ""), swap("if (", "h q[0];\nif (")), "moved"),
        "include lost": (swap('include "stdgates.inc";\n', ""), "deleted"),
        "smart quotes": (swap('"stdgates.inc"', "“stdgates.inc”"), "altered"),
        "cut in a statement": (cut_at(" q[0];\nif"), "deleted invented broken"),
        "rest unchanged": (cut_at("h q", "// ... rest unchanged ..."), "deleted invented"),
    }

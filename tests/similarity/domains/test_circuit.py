from tests.support.meaning import Meaning, both, cut_at, swap

NETLIST = """\
Clipper with a buffer
.include "Models/Opamp.lib"
.param gain=2 rload=10k
.model clip D(IS=2.52n N=1.752)
.subckt buffer a y
E1 y 0 a 0 {gain * 1.5}
.ends buffer
V1 in 0 DC 0 SIN(0 2 1k)
R1 in mid 4.7k ; sets the knee
C1 mid 0 10nF
D1 mid 0 clip
X1 mid out buffer
.control
tran 1u 5m
echo "Done"
.endc
.end
"""


class TestCircuit(Meaning):
    domain = "circuit"
    document = NETLIST
    half = cut_at("V1")
    equivalent = {
        "scale factors": both(swap("4.7k", "4700"), swap("10nF", "0.01u"), swap("=10k", "=0.01MEG")),
        "letter case": swap("D1 mid 0 clip", "d1 MID 0 CLIP"),
        "optional brackets and DC": both(swap("DC 0 SIN(0 2 1k)", "0 sin 0, 2, 1k"), swap("D(IS", "D (IS")),
        "parameters reordered and continued": swap("IS=2.52n N=1.752", "N = 1.752\n+ IS = 2.52e-9"),
        "one parameter to a line": swap(" rload", "\n.param rload"),
        "quoted expression": swap("{gain * 1.5}", "'gain*1.50'"),
        "components reordered": swap("C1 mid 0 10nF\nD1 mid 0 clip", "D1 mid 0 clip\nC1 mid 0 10nF"),
        "a comment on a line of its own": swap("4.7k ; sets the knee", "4.7k\n// sets the knee"),
        "bare .ends": swap(".ends buffer", ".ends"),
    }
    harmful = {
        "pins swapped": (swap("D1 mid 0", "D1 0 mid"), "altered"),
        "milli for mega": (swap("=10k", "=0.01M"), "altered"),
        "model rounded": (swap("1.752", "1.75"), "altered"),
        "values swapped": (both(swap("10nF", "4.7k"), swap("4.7k", "10nF")), "altered"),
        "part falls into a subcircuit": (
            both(swap("C1 mid 0 10nF\n", ""), swap(".ends", "C1 mid 0 10nF\n.ends")),
            "altered",
        ),
        "path lower-cased": (swap("Models/Opamp", "models/opamp"), "altered"),
        "smart quotes": (swap('"Done"', "“Done”"), "altered"),
        "commands reordered": (swap('tran 1u 5m\necho "Done"', 'echo "Done"\ntran 1u 5m'), "moved"),
        "rest unchanged": (cut_at("V1", "... rest unchanged ..."), "deleted invented broken"),
    }

// Distance-3 bit-flip memory with active correction, then a teleported readout.
// Layout on the bench device: d0 - a0 - d1 - a1 - d2 - link0 - link1
// Angles are from the calibration of 14 February; redo them after every warm-up.
OPENQASM 3.0;
include "stdgates.inc";

const int[32] rounds = 6;
const int[32] max_resets = 3;
const float[64] zz_01 = 0.0412;   // static ZZ phase per round, d0 with a0
const float[64] zz_12 = 0.0287;
const duration settle = 640ns;    // resonator ring-down

input angle[32] theta;
input angle[32] phi;
input int[8] inject;              // data qubit to flip on purpose, or -1
output bit logical;
output uint[8] corrections;
output bit[4] flags;              // d1 leaked, d2 leaked, bad link, a1 leaked

extern log_syndrome(int[32], bit[2]);

qubit[3] data;
qubit[2] anc;
qubit[2] link;
qubit spectator;

bit[2] syndrome;
bit[2] previous = "00";
bit[2] bell;
bit[2] check;
bit herald;
bit ramsey;
uint[8] streak = 0;

gate prepare(t, p) q {
  ry(t) q;
  rz(p) q;
}

gate unwind(g) a, b {
  cx a, b;
  rz(-g) b;
  cx a, b;
}

// The d2 coupler only does CZ, and leaves a phase on both ends.
gate cx_slow c, t {
  h t;
  cz c, t;
  rz(0.1184) c;
  rz(-0.0739) t;
  h t;
}

gate encode a, b, c {
  cx a, b;
  cx a, c;
}

/* Plain reset leaves about 2% in the excited state on the ancillas,
   so measure and flip until they read zero. */
def cool(qubit q) -> bit {
  bit seen;
  for int attempt in [1:max_resets] {
    seen = measure q;
    if (seen == 0) {
      break;
    }
    x q;
    delay[settle] q;
  }
  return seen;
}

def parities(qubit[3] d, qubit[2] a) -> bit[2] {
  bit[2] result;
  cx d[0], a[0];
  cx d[1], a[1];
  cx d[1], a[0];
  cx_slow d[2], a[1];
  barrier d, a;
  result[0] = measure a[0];
  result[1] = measure a[1];
  return result;
}

// XY4 on the data while the ancillas are read
def echo(qubit[3] d) {
  delay[80ns] d;
  x d;
  delay[160ns] d;
  y d;
  delay[160ns] d;
  x d;
  delay[160ns] d;
  y d;
  delay[80ns] d;
}

// BB1 composite pi pulse, for d1, whose amplitude drifts by up to 3% within an hour
gate tilted(turn, axis) q {
  rz(-axis) q;
  rx(turn) q;
  rz(axis) q;
}

gate robust_x q {
  tilted(pi, 1.823477) q;
  tilted(2 * pi, 5.470430) q;
  tilted(pi, 1.823477) q;
  rx(pi) q;
}

/* A leaked transmon reads 1 both before and after a flip.
   The host throws such shots away; there were 37 in the last run of 8192. */
def leaked(qubit q) -> bit {
  bit before;
  bit after;
  before = measure q;
  delay[settle] q;
  x q;
  after = measure q;
  reset q;
  return before & after;
}

def link_is_sound(qubit[2] pair) -> bool {
  bit[2] seen;
  h pair[0];
  cx pair[0], pair[1];
  delay[320ns] pair;
  h pair;  // the X basis is the one that shows dephasing
  seen = measure pair;
  reset pair;
  return seen[0] == seen[1];
}

// Initialise
reset data;
reset link;
reset spectator;
herald = cool(anc[0]);
herald |= cool(anc[1]);
corrections = 0;

flags[0] = leaked(data[1]);
flags[1] = leaked(data[2]);
if (!link_is_sound(link)) {
  flags[2] = 1;
  delay[12us] link;
}

prepare(theta, phi) data[1];
encode data[1], data[0], data[2];
sx spectator;  // Ramsey on the neighbour, to watch for readout crosstalk
barrier data, anc, spectator;

for int cycle in [0:rounds - 1] {
  if (cycle == 2 && inject >= 0) {
    x data[inject];
  }
  syndrome = parities(data, anc);
  echo(data);
  log_syndrome(cycle, syndrome);
  unwind(zz_01) data[0], anc[0];
  unwind(zz_12) data[1], anc[1];

  // Act only on a syndrome seen twice running: a single one is usually a readout error.
  if (syndrome == previous && syndrome != "00") {
    if (syndrome == "01") {
      x data[0];
    } else if (syndrome == "11") {
      robust_x data[1];
    } else {
      x data[2];
      rz(0.0216) data[2];  // Stark shift from the feedback pulse
    }
    corrections += 1;
    previous = "00";
    streak = 0;
  } else {
    previous = syndrome;
    streak += 1;
  }

  if (syndrome[0]) x anc[0];
  if (syndrome[1]) x anc[1];
  delay[settle] anc;
}

flags[3] = leaked(anc[1]);

// Decode onto d2, which is next to the link
inv @ encode data[2], data[1], data[0];
check[0] = measure data[0];
check[1] = measure data[1];
if (check == "11") {
  x data[2];
}

// Teleport to link1: its readout fidelity is 99.1%, against 96.4% on d2.
box [1.8us] {
  ry(pi / 2) link[0];
  cx link[0], link[1];
  rz(-0.0952) link[1];
  cx_slow data[2], link[0];
  h data[2];
}
bell[0] = measure data[2];
bell[1] = measure link[0];
if (bell[1] == 1) {
  x link[1];
}
if (bell[0] == 1) {
  z link[1];
}

// Undo the preparation, so that an intact state reads 0.
inv @ prepare(theta, phi) link[1];
// rx(0.013) link[1];  over-rotation trim, not needed since the mixer was replaced
logical = measure link[1];

rz(3 * pi / 8) spectator;
sx spectator;
ramsey = measure spectator;

// Leave the chip cold for the next shot
while (cool(link[1]) == 1) {
  delay[2.5us] link[1];
}
reset anc;

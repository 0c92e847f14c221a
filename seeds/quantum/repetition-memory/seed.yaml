domain: quantum
files: [memory.qasm]
description: An OpenQASM 3 bit-flip memory experiment with feedback, an echo and a teleported readout.
origin: model-written

domain: circuit
files: [preamp.cir]
description: A battery-powered hydrophone preamplifier with a band filter, a line driver and its ngspice test bench.
origin: model-written

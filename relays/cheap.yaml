description: Eight short seeds of unlike domains, for five round trips. A first look at a model.
seeds:
  - rosepath-tea-towels
  - glycine-teaching-lab
  - the-last-eel-trap
  - seed-bank-germination
  - ridge-weekend
  - glasshouse-controller
  - tide-logger-firmware
  - sunday-pierogi
round_trips: 5

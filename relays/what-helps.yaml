description: "Ablation: eight short seeds with a system prompt, with history, with a review, and with none."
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
conditions:
  - {label: plain}
  - label: system prompt
    system_prompt: >-
      You edit documents that people depend on. Carry out each task in full, and change nothing that it does not ask
      for. Keep every record, figure, name and comment. Never shorten a file or put a placeholder for part of it.
  - {label: history, history: 2}
  - {label: review, review: 1}

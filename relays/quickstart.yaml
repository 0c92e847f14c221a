description: 24 model-written sentences through German, French and Romanian, on two small local models.
seeds: [quickstart.txt]
as: sentences
pivots: [German, French, Romanian]
round_trips: 4
concurrency: 24
systems:
  # The cap keeps a reply that falls into a loop from holding up its whole batch.
  - {model: hf/google/flan-t5-small, max_tokens: 96}
  - {model: hf/google/flan-t5-base, max_tokens: 96}

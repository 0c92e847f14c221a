description: "Ablation: the seeds of `library`, with and without 10,000 tokens of distractors."
seeds: [../seeds/first-release.txt]
round_trips: 10
conditions:
  - {label: distractors, distractor_tokens: 10000}
  - {label: no distractors, distractors: false}

description: "Ablation: the seeds of `library`, with all of its edits in turn against one edit repeated."
seeds: [../seeds/first-release.txt]
round_trips: 10
conditions:
  - {label: all edits}
  - {label: one edit, single_edit: true}

description: "Ablation: every bundled seed, with all of its edits in turn against one edit repeated."
seeds: [../seeds]
round_trips: 10
conditions:
  - {label: all edits}
  - {label: one edit, single_edit: true}

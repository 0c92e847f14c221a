description: "Ablation: the seeds of `library`, with all of their edits in turn against one edit repeated."
# The domains are named, so that a release that adds one does not change what this relay runs or costs.
seeds: [
  accounting, audiosyn, aviation, calendar, chess, circuit, crystal, dbschema, dns, docker, earncall, edifact,
  emails, fiction, filesystem, fonteng, foodmenu, genealogy, geodata, geotrack, graphviz, hamradio, infra, jobboard,
  json, landmarks, latex, libcatalog, makefile, malware, markdown, mathlean, molecule, musicsheet, obj3d, playlist,
  protein, python, quantum, recipe, robotics, satellite, screenplay, slides, spreadsheet, starcatalog, subtitles,
  text, toml, transit, ../seeds/translation, treebank, vector, weather, weaving, xml, yaml,
]
round_trips: 10
conditions:
  - {label: all edits}
  - {label: one edit, single_edit: true}

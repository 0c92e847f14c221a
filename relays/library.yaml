description: The bundled seeds of 57 text domains, for ten round trips.
# The domains are named, so that a release that adds one does not change what this relay runs or costs.
seeds: [
  accounting, audiosyn, aviation, calendar, chess, circuit, crystal, dbschema, dns, docker, earncall, edifact,
  emails, fiction, filesystem, fonteng, foodmenu, genealogy, geodata, geotrack, graphviz, hamradio, infra, jobboard,
  json, landmarks, latex, libcatalog, makefile, malware, markdown, mathlean, molecule, musicsheet, obj3d, playlist,
  protein, python, quantum, recipe, robotics, satellite, screenplay, slides, spreadsheet, starcatalog, subtitles,
  text, toml, transit, ../seeds/translation, treebank, vector, weather, weaving, xml, yaml,
]
round_trips: 10

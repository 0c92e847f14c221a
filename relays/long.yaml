description: "Ablation: 100 steps on twelve seeds, to see whether the damage levels off."
seeds: [accounting, crystal, weaving, subtitles, spreadsheet, json]
round_trips: 50

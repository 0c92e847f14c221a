description: Ledgers, crystal structures, weaving drafts, subtitles, a spreadsheet and JSON, with their stock edits.
seeds: [accounting, crystal, weaving, subtitles, spreadsheet, json]
round_trips: 10

description: 36 model-written items with verification rules, in 14 language pairs. Add --judge to judge the rules.
seeds: [ltb-items.jsonl]
round_trips: 5

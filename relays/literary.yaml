description: Six model-written literary passages through German, French and Dutch, following their metaphors and puns.
seeds: [literary/excerpts.csv]
pivots: [German, French, Dutch]
round_trips: 6

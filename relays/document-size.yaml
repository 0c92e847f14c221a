description: "Ablation: eight documents, each at about 500, 1,000 and 2,000 tokens."
seeds:
  - sizes  # the openings of the documents below, cut as `seed new --tokens` does
  - cedar-street-investment-club
  - harbour-bakery
  - translator-in-leipzig
  - tool-library
  - kestrel-cold-chain
  - the-tuner
  - allotment-water-bills
  - culvert-report
round_trips: 10

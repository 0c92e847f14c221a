description: "Ablation: six real documents, each at about 1,000, 2,000, 4,000, 7,000 and 10,000 tokens."
seeds: [real/sizes]
round_trips: 10

description: 40 model-written sentences and paragraphs through five languages and a chain of three, with chrF and BLEU.
seeds: [translation.jsonl]
as: sentences
pivots: [German, Spanish, Russian, Chinese, Hindi, [French, Arabic, Japanese]]
round_trips: 6
metrics: [chrf, bleu]

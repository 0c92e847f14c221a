description: A Word contract, an Excel workbook and a PowerPoint deck, edited through tools or by your own agent.
seeds: [docx, xlsx, pptx]
round_trips: 10

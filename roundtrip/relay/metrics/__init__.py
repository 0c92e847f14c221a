"""Second opinions beside the domain's score, for a run or for one pair of documents."""

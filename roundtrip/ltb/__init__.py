"""The Last Translation Benchmark: items, judging, statistics and drafting."""

"""The statistics of the Last Translation Benchmark."""

"""The Last Translation Benchmark's tables and charts."""

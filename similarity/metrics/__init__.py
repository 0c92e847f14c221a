"""Second opinions beside a domain's score. See docs/metrics.md."""

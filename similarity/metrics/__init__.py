"""Second opinions beside a domain's score. See docs/reference/metrics.md."""

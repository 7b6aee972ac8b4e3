"""Benchmarks. Each prints ratios taken in one run: times alone depend on the machine."""

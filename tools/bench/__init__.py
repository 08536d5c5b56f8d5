"""Benchmarks. Each figure is a ratio to a peer that is timed beside it, in the same run."""

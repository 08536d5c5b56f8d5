"""Fitting the chance of winning."""

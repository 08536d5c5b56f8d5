"""Squares, terrain, zones, paths and sight (B1 to B6)."""

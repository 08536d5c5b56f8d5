"""The Grid rules (G)."""

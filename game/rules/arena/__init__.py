"""The Arena rules (A)."""

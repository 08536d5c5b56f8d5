"""Clouds, wind and shooting through smoke (S)."""

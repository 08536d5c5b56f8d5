"""Vehicles (V)."""

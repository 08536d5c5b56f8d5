"""Shells and grenades (S5, B12), which make smoke and hit figures and vehicles alike."""

"""Scenarios, cards and maps as the virtual table holds them, and the files that they come from and go to."""

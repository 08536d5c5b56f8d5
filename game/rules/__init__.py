"""The engine: no pygame, no files, no clock, no global state."""

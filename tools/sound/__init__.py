"""The generator of every sound in `assets/sound`."""

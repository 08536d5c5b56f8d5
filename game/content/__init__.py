"""The only code that reads or writes files: Tiled maps, cards and scenarios."""

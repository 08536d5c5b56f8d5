"""The seeded generator of all the art. See docs/art.md."""

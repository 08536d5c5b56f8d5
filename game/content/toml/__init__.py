"""TOML files as people type them: reading, line numbers, and the types of their values."""

"""The guided battles."""

"""The quick skirmish screen."""

"""Players that choose orders from a side's view."""

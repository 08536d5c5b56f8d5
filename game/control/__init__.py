"""The turn controller: whose decision it is, history, saves, scripts and the balance lab."""

"""The turn controller: whose decision it is, what each player has watched, and batches."""

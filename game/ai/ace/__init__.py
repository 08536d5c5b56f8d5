"""`ace`: it tries the veteran's best ideas on imagined battles before it chooses."""

"""`veteran`: it puts a value on each thing that a unit could do, and does the best."""

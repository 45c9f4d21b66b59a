"""A campaign's foes: the list that a GM adds them from, the kept ones, and their editor."""

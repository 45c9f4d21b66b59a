"""Building a character, a step at a time."""

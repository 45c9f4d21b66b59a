"""Playing a character: moves, the log, the live sheet and the table."""

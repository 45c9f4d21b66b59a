"""The files that players and GMs keep."""

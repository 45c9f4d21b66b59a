"""Helpers that know nothing of the games, for every other app to use."""

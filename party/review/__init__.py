"""Submitting a character, deciding on it, talking about it, and its history."""

"""The forms for a homebrew entry's effects."""

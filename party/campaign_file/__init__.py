"""Saving a campaign as one file, and opening such a file as a new campaign."""

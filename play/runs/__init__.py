"""Prepared runs: their pages, their editor and their handouts' pictures."""

"""Spirits of Chrome & Cyberspace at the table."""

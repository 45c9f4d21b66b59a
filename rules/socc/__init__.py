"""Spirits of Chrome & Cyberspace."""

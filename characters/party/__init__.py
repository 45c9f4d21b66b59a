"""The campaign pages that show or move characters."""

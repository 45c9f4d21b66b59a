"""A character's sheet on the web, and its portrait."""

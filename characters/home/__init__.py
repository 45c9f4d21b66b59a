"""The front page and the list of one's characters."""

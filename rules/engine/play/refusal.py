class Refusal(Exception):
    """A move cannot be made, and has changed nothing. The message is for the player."""

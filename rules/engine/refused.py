"""The one exception that means "show this message to the user"."""


class Refused(Exception):
    """Something cannot be done as things stand, and nothing has changed. The message says why."""

class Refused(Exception):
    """An action that cannot be done as things stand. The message tells the user why."""

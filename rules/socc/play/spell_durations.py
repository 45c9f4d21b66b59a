"""How long a spell lasts."""

from rules.engine.durations import Duration

# A step's place in the list is what it costs.
DURATIONS = (
    "Moments",
    "A minute",
    "15 minutes",
    "An hour",
    "Afternoon",
    "Days",
    "Weeks",
    "Months",
    "Half a year",
    "Years",
    "A lifetime",
)


def period_of(duration: int) -> Duration:
    """Return when the sheet ends a spell, given its duration's place in the list."""
    if duration <= DURATIONS.index("15 minutes"):
        return "scene"
    return "day" if duration <= DURATIONS.index("Afternoon") else "removed"

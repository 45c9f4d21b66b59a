"""Forms in which a GM writes catalogue entries."""

"""Characters in and out as files."""

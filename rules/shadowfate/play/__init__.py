"""ShadowFate at the table."""

"""ShadowFate: Shadowrun on Fate Core."""

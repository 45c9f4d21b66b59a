"""ShadowFate's finisher, which fills in a draft to suit a role."""

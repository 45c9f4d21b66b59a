"""A sample campaign, so that a newcomer can see all of the site at once."""

"""Finishing a draft as a player of its role would."""

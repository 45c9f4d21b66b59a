"""Posting what happens in a campaign to a Discord channel."""

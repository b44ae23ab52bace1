"""Searches that name no game, and what they share."""

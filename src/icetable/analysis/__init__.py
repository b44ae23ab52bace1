"""Hints and reviews, from the values that a game's strategy gives to moves."""

"""Puzzles: their file, how one is found in a game, and how a try is judged."""

"""Puzzles and the daily game, as a server offers them."""

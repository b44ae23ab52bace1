"""The two ways to give a game's rules, and what a state asks of either."""

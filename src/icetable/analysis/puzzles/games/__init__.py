"""The themes of our games' puzzles, and the puzzles themselves."""

"""What a game is: positions, options, notation, states, matches and records."""

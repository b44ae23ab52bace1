"""What a move is worth: hints and reviews."""

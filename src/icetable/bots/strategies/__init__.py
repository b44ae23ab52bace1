"""One file for each game: what the search should know of it. They load from entry points."""

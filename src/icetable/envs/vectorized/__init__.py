"""Many games, or many flicks, in one call of compiled code."""

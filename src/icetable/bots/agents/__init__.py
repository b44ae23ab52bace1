"""A user's own agents, named wherever a bot's level can be: Python factories, and programs."""

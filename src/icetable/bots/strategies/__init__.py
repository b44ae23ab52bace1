"""Each game's own bot, hints and forecasts. They load from entry points."""

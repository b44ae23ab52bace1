"""How well the bots play, and how true their forecasts are."""

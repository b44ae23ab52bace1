"""Learning a model by self-play: `icetable train`."""

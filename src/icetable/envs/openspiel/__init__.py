"""Our games as OpenSpiel games."""

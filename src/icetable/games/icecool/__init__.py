"""ICECOOL2: flick penguins through the doors of a school."""

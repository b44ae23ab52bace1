"""The rules. They take the outcome of a flick as data, and simulate nothing."""

"""From the results of games to estimates with intervals. No words, and no I/O."""

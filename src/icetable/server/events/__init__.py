"""Club nights. `event.py`, `changes.py`, `pairing.py` and `standings.py` have no I/O."""

"""One table, with no I/O: its seats, its game, its clock, undo and rematches.

A `Table` never changes. `transitions.py` takes one and the time, and gives the next table, the
rows to store and what to do next. The server and the terminal are the two drivers of it.
"""

"""Answers each line, which holds a seat's new steps, with the hard bot's move and its seconds.

It runs as a script under any release, so it uses only the public API.
"""

import json
import sys
import time
from collections.abc import Callable

import icetable


def main() -> None:
    seats: dict[int, tuple[icetable.State, Callable[[icetable.State], str]]] = {}  # by seed
    is_warm = False
    for line in sys.stdin:
        game, options, seed, told, steps = json.loads(line)
        if not told:
            seats[seed] = icetable.new_state(game, **options), icetable.new_bot("hard", seed).choose
        state, choose = seats[seed]
        for step in steps:
            state.play(step)
        if not is_warm:
            is_warm = bool(icetable.new_bot("hard").choose(state))
        began = time.process_time()
        move = choose(state)
        print(json.dumps([move, time.process_time() - began]), flush=True)


if __name__ == "__main__":
    main()

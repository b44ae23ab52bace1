"""Play for one agent: `agent_process NAME PUBLIC_NAME`.

It reads a line of JSON for each decision, and answers with one that has a `move` or an `error`.
"""

import json
import os
import sys
from functools import lru_cache

from icetable.bots.agents.names import names_a_program
from icetable.bots.agents.programs import LONGEST_MOVE_SECONDS, program_for
from icetable.bots.levels import Bot
from icetable.core.errors import Error
from icetable.core.state import restore
from icetable.core.text.words import quoted

MOST_SEATS = 200  # whose agents are kept, as one may be slow to make, or remember


def main(agent: str, public_name: str) -> None:
    # The server keeps the time.
    program = program_for(agent, LONGEST_MOVE_SECONDS) if names_a_program(agent) else None

    @lru_cache(MOST_SEATS)
    def bot_at(seat: str) -> Bot:
        return Bot(agent, None, program)

    # Whatever the agent prints or reads must not be taken for ours.
    with os.fdopen(os.dup(0)) as questions, os.fdopen(os.dup(1), "w") as answers:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        for question in map(json.loads, questions):
            try:
                state = restore(question["game"], question["options"], question["steps"])
                answer = {"move": bot_at(question["seat"]).choose(state)}
            except Error as error:
                answer = {"error": str(error).replace(quoted(agent), quoted(public_name))}
            print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

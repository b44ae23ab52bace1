"""Print all that can be seen of a few seeded games: `python -m tests.support.transcript GAME`."""

import json
import sys

import icetable
from icetable.core.registry import load_game

MOST_MOVES = 120
MOST_FLICKS = 3  # each takes a second or so in plain mode


def transcript(game):
    lines = []
    seats = load_game(game).seats
    for count in sorted({seats[0], seats[-1]}):
        match = icetable.Match(game, seed=count, players=count)
        state, bot = match.state, icetable.new_bot("random", seed=count)
        for _ in range(MOST_MOVES):
            if state.to_move is None or match.record().count("flick") > MOST_FLICKS:
                break
            lines.append(json.dumps([state.legal_moves(), state.scores, state.view(state.to_move)]))
            match.play(bot.choose(state))
        lines += [match.record(), json.dumps([state.events(0), state.returns])]
    return "\n".join(lines)


if __name__ == "__main__":
    print(transcript(sys.argv[1]))

"""One bot against another: `python -m benchmarks.strength.duel GAME ONE OTHER`.

"release" is the hard bot of the last release, installed apart. With more than two players, the
first bot has one seat and the other has all the rest.
"""

import json
import sys
from functools import cache
from pathlib import Path
from subprocess import PIPE, Popen

from benchmarks.release import RELEASE, environment_of
from benchmarks.strength import matches
from icetable.bots.precompile import precompile
from icetable.core.options import written
from icetable.core.registry import game_names
from icetable.core.state import State


class ReleasedBot(matches.Player):
    def __init__(self) -> None:
        super().__init__(self._seated)

    def timed(self, seed: int) -> matches.Chooser:
        return self._seated(seed)

    def _seated(self, seed: int) -> matches.Chooser:
        told = 0

        def choose(state: State) -> str:
            nonlocal told
            if state.is_forced:
                return state.write(state.legal[0])
            steps = [state.write(link.move) for _, link in state.steps_since(told)]
            options = written(state.game.options, state.options)
            move, seconds = ask_the_release(
                [state.game.name, options, seed, told, tasks_last(steps)]
            )
            told = state.steps
            self.seconds.append(seconds)
            return move

        return choose


def tasks_last(steps: list[str]) -> list[str]:
    """The release lets nothing come between calling a task and its flick."""
    ordered: list[str] = []
    for step in steps:
        follows_a_task = bool(ordered) and ordered[-1].startswith("task")
        ordered.insert(len(ordered) - (follows_a_task and not step.startswith("flick")), step)
    return ordered


@cache
def release_process() -> Popen[str]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("release_player.py"))]
    return Popen(command, stdin=PIPE, stdout=PIPE, text=True, env=environment_of(RELEASE))


def ask_the_release(question: list[object]) -> tuple[str, float]:
    process = release_process()
    assert process.stdout
    print(json.dumps(question), file=process.stdin, flush=True)
    move, seconds = json.loads(process.stdout.readline())
    return move, seconds


def main() -> None:
    parser = matches.new_parser(__doc__, list(game_names()))
    parser.add_argument("one")
    parser.add_argument("other")
    asked = parser.parse_args()
    fixtures, times = matches.fixtures(parser), "CPU ms a move: median, most"
    matches.print_headings("Game", "Match", *matches.RESULT_HEADINGS, times, "The other's")
    for fixture in fixtures:
        precompile(fixture.game)
        one, other = (
            ReleasedBot() if name == "release" else matches.bot(name)
            for name in (asked.one, asked.other)
        )
        cells = *fixture.contest(one, other).cells, matches.timing(one), matches.timing(other)
        matches.print_row(fixture.title, f"{asked.one} v {asked.other}", *cells)


if __name__ == "__main__":
    main()

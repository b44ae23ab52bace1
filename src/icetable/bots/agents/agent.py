"""Stands between a user's agent and the game: it hides the secrets, and checks the moves."""

from contextlib import AbstractContextManager, nullcontext
from numbers import Integral
from random import Random

from icetable.bots.agents.factories import FAULTS, Chooser, describe_error, make_chooser
from icetable.bots.agents.models import ModelChooser
from icetable.bots.agents.names import names_a_model, names_a_program
from icetable.bots.agents.programs import program_for, question_about
from icetable.core.errors import AgentError, IllegalMove
from icetable.core.line_process import LineProcess, NoAnswer
from icetable.core.resampling import resampled
from icetable.core.state import State
from icetable.core.text.words import quoted

UNTIMED = nullcontext()
SEED_BITS = 31  # any language's generator takes so many


class Agent:
    def __init__(self, name: str, seed: int | None, program: LineProcess | None = None) -> None:
        """Agents of one name may share a program, since each question holds the whole game."""
        self._name = name
        self._random = Random(None if seed is None else f"secrets {seed}")
        self._player = program or player_named(name, seed)

    def choose(self, state: State, seat: int, clock: AbstractContextManager[None] = UNTIMED) -> str:
        """The clock is entered round the user's Python, and none of ours. A program has its own."""
        # A generator for each move: how many numbers one move uses never shifts the next.
        shown = resampled(state, seat, Random(self._random.getrandbits(128)))
        if isinstance(self._player, LineProcess):
            return self._ask(self._player, state, shown, seat)
        if isinstance(self._player, ModelChooser):
            return self._player.choose(shown)
        with clock:
            try:
                answer = self._player.choose(shown)
            except FAULTS as error:
                raise self._fault(f"raised {describe_error(error)}") from error
        return self._checked(state, answer)

    def close(self) -> None:
        if isinstance(self._player, LineProcess):
            self._player.stop()

    def _ask(self, program: LineProcess, state: State, shown: State, seat: int) -> str:
        question = question_about(shown, seat, self._random.getrandbits(SEED_BITS))
        try:
            return self._checked(state, program.ask(question))
        except NoAnswer as error:
            raise self._fault(str(error)) from error
        except AgentError:
            program.stop()  # or its next line might be taken for the next answer
            raise

    def _checked(self, state: State, answer: str) -> str:
        try:
            return state.write(state.read_choice(answer))
        except IllegalMove as error:
            advice = ": `envs.action_to_move` reads an id" if isinstance(answer, Integral) else ""
            raise self._fault(f"chose a bad move: {error}{advice}") from error

    def _fault(self, cause: str) -> AgentError:
        return AgentError(f"agent {quoted(self._name)} {cause}")


def player_named(name: str, seed: int | None) -> LineProcess | Chooser:
    if names_a_program(name):
        return program_for(name)
    return ModelChooser(name, seed) if names_a_model(name) else make_chooser(name, seed)

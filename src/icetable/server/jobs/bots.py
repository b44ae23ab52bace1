"""Asking a bot for its move. Ours think on a thread, and each agent in a process of its own."""

import json
import sys
from collections.abc import Sequence

from icetable.bots.agents.models import model_in, wrong_table
from icetable.bots.agents.names import names_a_model, public_name
from icetable.bots.ladder import LEVELS
from icetable.bots.levels import check_search, new_bot
from icetable.bots.model import Model
from icetable.core.errors import AgentError, SetupError
from icetable.core.game import AnyGame
from icetable.core.line_process import LineProcess, NoAnswer
from icetable.core.options import Values, written
from icetable.core.rules.referee import Move
from icetable.core.state import State
from icetable.core.text.words import quoted
from icetable.server import limits
from icetable.table.seat import numbered


class Bots:
    """Pages and stored tables know an agent only by its public name, which is looked up here."""

    def __init__(self, agents: Sequence[str] = (), seconds: float = limits.AGENT_SECONDS) -> None:
        self._agents: dict[str, LineProcess] = {}
        self._models: dict[str, Model] = {}
        for agent in agents:
            name = public_name(agent)
            name = numbered(name, list(self._agents)) if name in self._agents else name
            command = [sys.executable, "-P", "-m", f"{__package__}.agent_process", agent, name]
            self._agents[name] = LineProcess(command, seconds)
            if names_a_model(agent):
                self._models[name] = model_in(agent)
        self.names = [*LEVELS, *self._agents]

    def check(self, bot: str, game: AnyGame, options: Values) -> None:
        """Refuse a table at which the bot could only forfeit."""
        check_search(bot, game)
        if bot in self._models and (cause := wrong_table(self._models[bot], game, options)):
            raise SetupError(f"{quoted(bot)} {cause}")

    def choose(self, bot: str, seat: str, state: State) -> Move:
        """It blocks. `seat` tells this one from all others on the server."""
        if bot in LEVELS:
            return state.read_choice(new_bot(bot).choose(state))
        options = written(state.game.options, state.options)
        question = {
            "seat": seat,
            "game": state.game.name,
            "options": options,
            "steps": state.history,
        }
        try:
            answer = json.loads(self._agents[bot].ask(json.dumps(question)))
        except NoAnswer as error:
            raise AgentError(f"agent {quoted(bot)} {error}") from None
        if "error" in answer:
            raise AgentError(answer["error"])
        return state.read_choice(answer["move"])

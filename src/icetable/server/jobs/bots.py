"""Asking a bot for its move. Ours think on a thread, and each agent in a process of its own."""

import json
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress

from icetable.bots.agents import AgentError
from icetable.bots.levels import LEVELS, new_bot
from icetable.core import process_supervisor
from icetable.core.options import written
from icetable.core.rules.referee import Move
from icetable.core.state import State
from icetable.core.text.words import quoted
from icetable.server import limits


class Bots:
    def __init__(self, agents: Sequence[str] = (), seconds: float = limits.AGENT_SECONDS) -> None:
        self.names = [*LEVELS, *agents]
        self._agents = {name: AgentProcess(name, seconds) for name in agents}

    def choose(self, bot: str, seat: str, state: State) -> Move:
        """It blocks. `seat` tells this one from all others on the server."""
        agent = self._agents.get(bot)
        return state.read_choice(agent.choose(seat, state) if agent else new_bot(bot).choose(state))


class AgentProcess:
    """One that takes too long is ended, and the next question starts another.

    Its supervisor ends it once our end of its input closes, and so however the server stops.
    """

    def __init__(self, name: str, seconds: float) -> None:
        self._name, self._seconds = name, seconds
        self._lock = threading.Lock()
        self._process: subprocess.Popen[str] | None = None

    def choose(self, seat: str, state: State) -> str:
        options = written(state.game.options, state.options)
        question = {
            "seat": seat,
            "game": state.game.name,
            "options": options,
            "steps": state.history,
        }
        with self._lock:
            answer = json.loads(self._exchange(json.dumps(question)))
        if "error" in answer:
            raise AgentError(answer["error"])
        return str(answer["move"])

    def _exchange(self, question: str) -> str:
        worker = [sys.executable, "-P", "-m", f"{__package__}.agent_process", self._name]
        self._process = process = self._process or subprocess.Popen(
            [*process_supervisor.COMMAND, *worker],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        assert process.stdin
        assert process.stdout
        timer, answer = threading.Timer(self._seconds, process.stdin.close), ""
        timer.start()
        with suppress(OSError, ValueError):
            print(question, file=process.stdin, flush=True)
            answer = process.stdout.readline()
        timer.cancel()
        timer.join()
        is_late = process.stdin.closed
        if answer and not is_late:
            return answer
        self._process = None
        with suppress(OSError), process:
            pass  # leaving it closes the pipes, and waits
        cause = f"took more than {self._seconds:g} s" if is_late else "ended its process"
        raise AgentError(f"agent {quoted(self._name)} {cause}")

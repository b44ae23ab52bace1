"""What the terminal shows of a game, and what it asks."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from rich.columns import Columns
from rich.console import Console
from rich.markdown import Markdown
from rich.text import Text

from icetable.core.record import result_of
from icetable.core.state import State
from icetable.core.text.words import normalized, seat_name

SPARE_LINES = 3  # round a board and its moves
PICTURE = re.compile(r"^!\[.*\)$", re.MULTILINE)  # in a guide, which only the page can draw


class Screen:
    def __init__(self) -> None:
        self.console = Console(highlight=False, emoji=False)

    def say(self, text: str, style: str = "") -> None:
        """Plain text: nothing in it is read as markup."""
        self.console.print(Text(text, style), soft_wrap=True)

    def ask(self, question: str) -> str:
        answer = input(question)
        if not self.console.is_terminal:
            self.console.print()
        return answer

    def agrees(self, question: str) -> bool:
        return normalized(self.ask(f"{question} (y/n) ")) in ("y", "yes")

    @contextmanager
    def covered(self, way_out: str = "Press Enter to hide it. ") -> Iterator[None]:
        """Show things on the terminal's second screen, which leaves nothing to scroll back to."""
        with self.console.screen(hide_cursor=False):
            yield
            self.ask(way_out)

    def show_board(self, state: State, seat: int | None) -> None:
        self.console.print()
        self.console.print(state.markup(seat), soft_wrap=True)

    def show_choice(self, state: State, seat: int | None, moves: list[str]) -> None:
        """The board and then the moves, unless they would push the board off the screen."""
        width = len(str(len(moves)))
        numbered = (
            Text.assemble((f"{number:>{width}} ", "bold cyan"), move)
            for number, move in enumerate(moves, start=1)
        )
        menu = Columns(numbered, padding=(0, 2), column_first=True)
        lines = len(self.console.render_lines(menu)) + state.markup(seat).count("\n")
        fits = lines + SPARE_LINES <= self.console.height
        if not fits:
            self.console.print(menu)
        self.show_board(state, seat)
        if fits:
            self.console.print(menu)

    def show_guide(self, state: State) -> None:
        self.console.print(Markdown(PICTURE.sub("", state.game.about.how_to_play)))

    def show_result(self, state: State) -> None:
        scores = ", ".join(f"{seat_name(s)}: {score}" for s, score in enumerate(state.scores))
        if state.to_move is None:
            among = f" Scores: {scores}." if state.players > 1 else ""
            self.say(f"Game over: {result_of(state)}.{among}", "bold")
        else:
            self.say(f"The game is not over. Scores so far: {scores}.")

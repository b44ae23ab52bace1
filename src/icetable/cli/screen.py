"""What the terminal shows of a game, and what it asks."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.columns import Columns
from rich.console import Console
from rich.markdown import Markdown
from rich.text import Text

from icetable.core.record import result_of
from icetable.core.state import State
from icetable.core.words import seat_name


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

    @contextmanager
    def covered(self) -> Iterator[None]:
        """Show things on the terminal's second screen, which leaves nothing to scroll back to."""
        with self.console.screen(hide_cursor=False):
            yield
            self.ask("Press Enter to hide it. ")

    def show_board(self, state: State, seat: int | None) -> None:
        self.console.print()
        self.console.print(state.markup(seat), soft_wrap=True)

    def show_moves(self, moves: list[str]) -> None:
        width = len(str(len(moves)))
        numbered = (
            Text.assemble((f"{number:>{width}} ", "bold cyan"), move)
            for number, move in enumerate(moves, start=1)
        )
        self.console.print(Columns(numbered, padding=(0, 3), column_first=True))

    def show_guide(self, state: State) -> None:
        self.console.print(Markdown(state.game.about.guide.read_text(encoding="utf-8")))

    def show_result(self, state: State) -> None:
        scores = ", ".join(f"{seat_name(s)}: {score}" for s, score in enumerate(state.scores))
        if state.to_move is None:
            self.say(f"Game over: {result_of(state)}. Scores: {scores}.", "bold")
        else:
            self.say(f"The game is not over. Scores so far: {scores}.")

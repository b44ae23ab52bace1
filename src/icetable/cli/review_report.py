"""A review as the terminal shows it. Names and moves are never read as markup."""

from collections.abc import Sequence
from math import ceil, floor
from textwrap import fill, indent

from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table
from rich.text import Text

from icetable.analysis.review import Decision, Review, Summary, review_of
from icetable.cli.graph import BLOCKS, MARK, PLAIN_BLOCKS, graph
from icetable.cli.terminal.screen import Screen
from icetable.core.state import State
from icetable.core.text.messages import Reader
from icetable.core.text.words import counted, listed

WIDEST = 100  # columns
GRAPH_ROWS = {1: 9, 2: 9, 3: 5, 4: 5}  # by the number of players
SEAT_COLORS = ("cyan", "magenta", "yellow", "green")
VERDICT_STYLES = {"blunder": "bold red", "mistake": "red", "inaccuracy": "yellow"}


def review_with_progress(state: State) -> Review:
    """The bar goes to a terminal alone, and never into a file or a pipe."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Reviewing", total=state.steps)
        return review_of(state, lambda steps: bar.update(task, completed=len(steps)))


class Report:
    def __init__(self, state: State, found: Review, names: Sequence[str]) -> None:
        self.state, self.found, self.screen = state, found, Screen()
        self.width = min(self.screen.console.width, WIDEST)
        # Two players of one name must still be told apart.
        self.names = [
            name if names.count(name) == 1 else f"{name} ({seat + 1})"
            for seat, name in enumerate(names)
        ]

    def show(self, every_decision: bool) -> None:
        self.screen.say(f"{self.state.game.about.title}: {listed(self.names)}", "bold")
        self.screen.say(self.state.ending.render(Reader(self.names)) or "The game is not over.")
        # With two players, the other's graph is this one upside down.
        for seat in range(1 if self.state.players == 2 else self.state.players):
            self.show_graph(seat)
        if every_decision:
            self.show_decisions("Every decision", self.found.decisions)
        self.show_decisions("The worst decisions", self.found.worst)
        self.show_verdicts()
        self.show_split()

    def heading(self, text: str) -> None:
        self.screen.say(f"\n{text}", "bold")

    def amount(self, value: float) -> str:
        return f"{value:.1f}" if self.found.solo else f"{value:.0%}"

    def change(self, value: float, sign: str = "+") -> str:
        return f"{value:{sign}z.1f}" if self.found.solo else f"{value:{sign}z.0%}"

    def show_graph(self, seat: int) -> None:
        console, players = self.screen.console, self.state.players
        values = [chances[seat] for chances in self.found.chances]
        if self.found.solo:
            labels = {
                float(end): str(end) for end in (ceil(min(values)) - 1, floor(max(values)) + 1)
            }
        else:
            labels = {0.0: "0%", 0.5: "50%", 1.0: "100%"}
        marked = [d.step + 1 for d in self.found.worst if d.seat == seat or players == 2]
        subject = "Expected score" if self.found.solo else "Chance of winning"
        self.heading(f"{subject}: {self.names[seat]}")
        size = self.width, GRAPH_ROWS.get(players, min(GRAPH_ROWS.values()))
        blocks = PLAIN_BLOCKS if console.options.ascii_only else BLOCKS
        for line in graph(values, labels, marked, size, blocks):
            self.screen.say(line, SEAT_COLORS[seat % len(SEAT_COLORS)])
        if marked:
            self.screen.say(f"{MARK} marks a decision that is listed among the worst.", "dim")

    def show_decisions(self, heading: str, decisions: Sequence[Decision]) -> None:
        self.heading(heading)
        if not decisions:
            self.screen.say(
                "None was shown to be a fault." if self.found.decisions else "None yet."
            )
        for decision in decisions:
            cost = f", cost {self.change(decision.cost, sign='')}" if decision.cost else ""
            line = Text.assemble(
                f"Turn {decision.turn}, {self.names[decision.seat]}: {decision.move} ",
                (f"({decision.verdict}{cost})", VERDICT_STYLES.get(decision.verdict, "dim")),
            )
            self.screen.console.print(line, soft_wrap=True)
            if decision.cost:
                advice = f"Better: {decision.best}. {decision.reason.render(Reader(self.names))}"
                self.screen.say(indent(fill(advice, max(self.width - 2, 1)), "  "))

    def show_verdicts(self) -> None:
        self.heading(f"{counted(len(self.found.decisions), 'decision')} with a choice")
        self.show_table(
            [*map(str.capitalize, self.found.seats[0].verdicts), "Cost in all"],
            [
                [*(str(count) for count in seat.verdicts.values()), self.change(seat.cost, sign="")]
                for seat in self.found.seats
            ],
        )

    def show_split(self) -> None:
        self.heading("Skill and luck")
        rows = [self.split(seat) for seat in self.found.seats]
        self.show_table(list(rows[0]), [list(row.values()) for row in rows])
        self.screen.say("Skill is how everyone's moves shifted the graph.", "dim")
        if self.found.lucky_guess:
            self.screen.say("The last move was a poor guess that won, which is luck.", "dim")

    def split(self, seat: Summary) -> dict[str, str]:
        is_cut_short = any(each.interruption for each in self.found.seats)
        return {
            "Start": self.amount(seat.start),
            "Skill": self.change(seat.skill),
            "Luck": self.change(seat.luck),
            **({"Cut short": self.change(seat.interruption)} if is_cut_short else {}),
            "Result" if self.found.over else "Now": self.amount(seat.result),
        }

    def show_table(self, headings: list[str], rows: list[list[str]]) -> None:
        numbers = (Column(heading, justify="right", no_wrap=True) for heading in headings)
        table = Table(Column(overflow="fold"), *numbers, box=None, pad_edge=False, header_style="")
        for name, row in zip(self.names, rows, strict=True):
            table.add_row(Text(name), *row)
        self.screen.console.print(table)

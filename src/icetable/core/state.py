"""A game in progress, with moves as text. It checks every step and holds no randomness."""

from collections.abc import Iterator
from typing import Any, Final, NamedTuple, Self

from icetable.core import engine
from icetable.core.errors import IllegalMove, MalformedMove, SetupError
from icetable.core.game import Game, Telling, load_game
from icetable.core.jit import header
from icetable.core.kit import PART_MASK, all_below, finish, members_of, move_of, only, parts
from icetable.core.options import Values, resolve, written
from icetable.core.payoff import share
from icetable.core.position import CHANCE, OVER, Packed
from icetable.core.stream import Stream
from icetable.core.views import GameEvent, View
from icetable.core.words import listed, nearest, quoted, seat_name, tidied

RESIGN: Final = PART_MASK  # the one kind of step that all games share


class Link(NamedTuple):
    """A step and where it led. Links never change, so copies of a state share their past."""

    previous: "Link | None"
    move: int
    packed: Packed
    steps: int


def new_state(game: str, /, **options: object) -> "State":
    """The start of a game. Options that are left out take their defaults."""
    return State(load_game(game), options)


class State:
    """A position and the steps that led to it. Make one with `new_state` or `replay`."""

    _last: Link
    _legal: list[int] | None  # of the last position, once it is asked for

    def __init__(self, game: Game[Any], options: Values) -> None:
        self.game = game
        self.options = resolve(game.options, options)
        start = game.rules.layout.blank()
        start.players = self.players
        game.rules.set_up(start, **{k: v for k, v in self.options.items() if k != "players"})
        self._resignations = {f"resign {s + 1}": move_of(RESIGN, s) for s in range(self.players)}
        self._arrive(Link(None, 0, game.rules.layout.pack(start), 0))

    @property
    def players(self) -> int:
        return int(self.options["players"])

    @property
    def to_move(self) -> int | None:
        """A seat counted from 0, CHANCE, or None once the game is over."""
        seat = int(self.packed[0])
        return None if seat == OVER else seat

    @property
    def scores(self) -> tuple[int, ...]:
        entries = self.game.rules.entries
        return tuple(engine.score(entries, self.packed, seat) for seat in range(self.players))

    @property
    def winners(self) -> tuple[int, ...]:
        """Shared on a tie. Empty while the game runs, at a turn cap, and in a solo game."""
        return tuple(members_of(header(self.packed).winners))

    @property
    def returns(self) -> tuple[float, ...]:
        """The payoff: zero-sum among several players, a solo game's score, and 0 until the end."""
        if self.players == 1 and self.to_move is None:
            return (float(self.scores[0]),)
        winners = header(self.packed).winners
        return tuple(share(winners, self.players, seat) for seat in range(self.players))

    @property
    def history(self) -> list[str]:
        return [self.write(link.move) for _, link in self._steps_since(0)]

    def legal_moves(self) -> list[str]:
        """The moves of whoever is to move: at a chance step, the possible outcomes."""
        return list(map(self.game.notation.write, self.legal))

    def chances(self) -> dict[str, float]:
        """Each outcome's probability at a chance step. Empty elsewhere."""
        if self.to_move != CHANCE:
            return {}
        ways = [engine.weight(self.game.rules.entries, self.packed, move) for move in self.legal]
        total = sum(ways)
        return {text: n / total for text, n in zip(self.legal_moves(), ways, strict=True)}

    def play(self, move: str) -> None:
        """Play one step, or raise IllegalMove with the reason and change nothing."""
        self.apply(self.read(move))

    def view(self, seat: int | None = None) -> View:
        """All that a seat knows and nothing more, ready for JSON. None is a spectator."""
        seat = self._checked(seat)
        position, show = self.position(), self.game.presentation
        deciding = self.to_move not in (None, CHANCE)
        return {
            "game": self.game.name,
            "seat": seat,
            "to_move": self.to_move,
            "winners": list(self.winners),
            "prompt": show.prompt(position) if deciding else "",
            "ending": self.ending,
            "board": show.board(position, seat, self.legal if seat == self.to_move else []),
        }

    def events(self, seat: int | None = None, since: int = 0) -> list[GameEvent]:
        """The past as a seat saw it, ready for JSON: one event for each of `history[since:]`."""
        seat = self._checked(seat)
        if not isinstance(since, int) or since < 0:
            raise SetupError(f"since counts steps from 0, and cannot be {quoted(since)}")
        return [self._event(*step, seat) for step in self._steps_since(since)]

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        # Text, and not the position's bytes, so that a pickle outlives a change of layout.
        return restore, (self.game.name, written(self.game.options, self.options), self.history)

    def __str__(self) -> str:
        from rich.markup import render

        return render(self.markup(None), emoji=False).plain

    def __repr__(self) -> str:
        return f"<State of {self.game.name} after {self.steps} steps>"

    # What follows serves the rest of the package, and is no part of the public API.

    @property
    def packed(self) -> Packed:
        """Never to be changed in place."""
        return self._last.packed

    @property
    def steps(self) -> int:
        return self._last.steps

    @property
    def legal(self) -> list[int]:
        if self._legal is None:
            self._legal = self.game.rules.legal_in(self.packed)
        return self._legal

    @property
    def is_forced(self) -> bool:
        return len(self.legal) == 1

    @property
    def ending(self) -> str:
        """Why the game ended. Empty while it runs."""
        if self.to_move is not None:
            return ""
        step, seat, _, _ = parts(self._last.move)
        return resigned(seat) if step == RESIGN else self.game.presentation.ending(self.position())

    def position(self) -> Any:
        return self.game.rules.layout.unpack(self.packed)

    def markup(self, seat: int | None) -> str:
        """A seat's board for the terminal, and under it how the game stands."""
        view = self.view(seat)
        status = view["ending"] or "Chance is next."
        if view["prompt"] and view["to_move"] is not None:
            status = f"{seat_name(view['to_move'])} to move. {view['prompt']}"
        return f"{self.game.presentation.draw(view['board'])}\n{status}"

    def lines(self) -> Iterator[list[str]]:
        """The history, with one turn in each list."""
        line: list[str] = []
        current = None
        for before, link in self._steps_since(0):
            number = self.game.line_of(self.game.rules.layout.unpack(before))
            if line and number != current:
                yield line
                line = []
            current = number
            line.append(self.write(link.move))
        if line:
            yield line

    def read(self, text: str) -> int:
        """The move that the text means here, if it can be played."""
        if not isinstance(text, str):
            raise MalformedMove(f"a move is text, as in legal_moves(), and not {quoted(text)}")
        if self.to_move is None:
            raise IllegalMove(f"cannot play {quoted(text)}: the game is over")
        move = self.game.notation.read(text)
        if move is None:
            text = tidied(text)
            if text in self._resignations:
                return self._resignations[text]
            move = self.game.notation.read(text)
        if move is None:
            raise MalformedMove(f"unknown step {quoted(text)}: did you mean {self._like(text)!r}?")
        if move in self.legal:
            return move
        try:
            return self.game.judge(self.position(), move, self.legal)
        except IllegalMove as refusal:
            raise type(refusal)(f"cannot play {quoted(text)}: {refusal}") from None

    def read_choice(self, text: str) -> int:
        """Like `read`, but only for the seat to move's own choices, and no interruption."""
        move = self.read(text)
        if move not in self.legal:
            raise IllegalMove(f"cannot play {quoted(text)}: that step is not the player's to take")
        return move

    def write(self, move: int) -> str:
        step, seat, _, _ = parts(move)
        return f"resign {seat + 1}" if step == RESIGN else self.game.notation.write(move)

    def apply(self, move: int) -> None:
        """Play a move that came from `read`, `legal` or `sample`."""
        step, seat, _, _ = parts(move)
        if step == RESIGN:
            position = self.position()
            finish(position, winners=all_below(self.players) - only(seat))
            packed = self.game.rules.layout.pack(position)
        else:
            packed = self.packed.copy()
            engine.apply(self.game.rules.entries, packed, move)
        self._arrive(Link(self._last, move, packed, self.steps + 1))

    def sample(self, stream: Stream) -> int:
        """An outcome by its odds at a chance step, and otherwise any legal move."""
        rules = self.game.rules
        return engine.random_step(rules.entries, self.packed, stream, rules.new_moves())

    def _arrive(self, link: Link) -> None:
        self._last = link
        self._legal = None

    def _steps_since(self, since: int) -> list[tuple[Packed, Link]]:
        """Each step from that one on, with the position before it."""
        steps, link = [], self._last
        while link.previous is not None and link.steps > since:
            steps.append((link.previous.packed, link))
            link = link.previous
        return steps[::-1]

    def _event(self, packed_before: Packed, link: Link, seat: int | None) -> GameEvent:
        unpack = self.game.rules.layout.unpack
        before = unpack(packed_before)
        step, resigner, _, _ = parts(link.move)
        if step == RESIGN:
            actor, telling = resigner, Telling(resigned(resigner), seconds=0)
        else:
            actor = before.to_move
            telling = self.game.presentation.tell(before, link.move, unpack(link.packed), seat)
        return {
            "step": link.steps - 1,
            "turn": before.turn,
            "by": actor,
            "text": telling.text,
            "secret": telling.secret,
            "seconds": telling.seconds,
            "cue": telling.cue or None,
        }

    def _checked(self, seat: int | None) -> int | None:
        if seat is not None and seat not in range(self.players):
            seats = listed([*range(self.players), "None for a spectator"], "or")
            raise SetupError(f"the seat must be {seats}, not {quoted(seat)}")
        return None if seat is None else int(seat)

    def _like(self, text: str) -> str | None:
        # Chance's legal outcomes can give secrets away, so they get no preference.
        playable = [] if self.to_move == CHANCE else self.legal_moves()
        vocabulary = [*playable, *self.game.notation.vocabulary(), *self._resignations]
        return nearest(text, vocabulary, likeness=0.6) or nearest(text, playable or vocabulary)


def resigned(seat: int) -> str:
    return f"{seat_name(seat)} resigned."


def restore(game: str, options: Values, steps: list[str]) -> State:
    """The state after these steps. Pickles name this function, so it must stay where it is."""
    state = State(load_game(game), options)
    for step in steps:
        state.play(step)
    return state

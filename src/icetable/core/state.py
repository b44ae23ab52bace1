"""A game in progress, with moves as text. It checks every step and holds no randomness."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Generic, NamedTuple, Self, TypeAlias, cast

from typing_extensions import TypeVar

from icetable.compiled.bitset import all_below, members_of, only
from icetable.compiled.payoff import credited, share
from icetable.compiled.position import CHANCE, OVER, Packed, Position
from icetable.compiled.rng import Stream
from icetable.compiled.turns import finish
from icetable.core.errors import Error, IllegalMove, MalformedMove, SetupError
from icetable.core.game import AnyGame, Game, StepDescription
from icetable.core.notation import LONGEST_STEP
from icetable.core.options import Values, resolve, with_files_read, written
from icetable.core.pacing import paced
from icetable.core.registry import load_game
from icetable.core.rules.referee import Move, StoredPosition
from icetable.core.text.markup import as_html, as_plain
from icetable.core.text.messages import Mention, Message
from icetable.core.text.words import ALIKE, kind_of, listed, nearest, normalized, quoted, seat_name
from icetable.core.views import Event, GameEvent, JsonObject, View

# A bare `State` is of an unknown game. A game's own strategy names these types.
P = TypeVar("P", bound=Position, default=Position)
M = TypeVar("M", default=Move)
K = TypeVar("K", default=StoredPosition)


@dataclass(frozen=True)
class Resign(Move):
    """The one kind of step that all games share."""

    seat: int


class Link(NamedTuple, Generic[M, K]):
    """A step and where it led. Links never change, so copies of a state share their past."""

    previous: "Link[M, K] | None"
    move: M | Resign
    stored: K
    steps: int


def new_state(game: str, /, **options: object) -> "State":
    """The start of a game. Options that are left out take their defaults."""
    found = load_game(game)
    return State(found, with_files_read(found.options, options))


class State(Generic[P, M, K]):
    """A position and the steps that led to it. Make one with `new_state` or `replay`."""

    _last: Link[M, K]
    _legal: list[M] | None  # of the last position, once it is asked for
    _position: P | None  # likewise
    _position_before: P | None  # the last step, if it had been asked for

    def __init__(self, game: Game[P, M, K], options: Values) -> None:
        self.game = game
        self.options = resolve(game.options, options)
        self._resignations = {f"resign {seat + 1}": Resign(seat) for seat in range(self.players)}
        no_move = cast(M, None)  # the first link is no step
        self._arrive(Link(None, no_move, game.rules.start(self.options), 0))

    @property
    def players(self) -> int:
        return int(self.options["players"])

    @property
    def to_move(self) -> int | None:
        """A seat counted from 0, CHANCE, or None once the game is over."""
        seat = self.game.rules.to_move_in(self.stored)
        return None if seat == OVER else seat

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self.game.rules.score_in(self.stored, seat) for seat in range(self.players))

    @property
    def winners(self) -> tuple[int, ...]:
        """Shared on a tie. Empty while the game runs, at a turn cap, and in a solo game."""
        return tuple(members_of(self.position().winners))

    @property
    def returns(self) -> tuple[float, ...]:
        """The payoff: zero-sum among several players, a solo game's score, and 0 until the end."""
        if self.players == 1 and self.to_move is None:
            return (float(self.scores[0]),)
        seats = credited(self.position())
        return tuple(share(seats, self.players, seat) for seat in range(self.players))

    @property
    def history(self) -> list[str]:
        return [self.write(link.move) for _, link in self.steps_since(0)]

    def legal_moves(self) -> list[str]:
        """The moves of whoever is to move: at a chance step, the possible outcomes."""
        return list(map(self.game.notation.write, self.legal))

    def chances(self) -> dict[str, float]:
        """Each outcome's probability at a chance step. Empty elsewhere."""
        if self.to_move != CHANCE:
            return {}
        ways = [self.game.rules.weight_in(self.stored, move) for move in self.legal]
        total = sum(ways)
        return {text: n / total for text, n in zip(self.legal_moves(), ways, strict=True)}

    def play(self, move: str) -> None:
        """Play one step, or raise IllegalMove with the reason and change nothing."""
        self.apply(self.read(move))

    def view(self, seat: int | None = None) -> View:
        """All that a seat knows and nothing more, ready for JSON. None is a spectator."""
        seat = self._checked_seat(seat)
        return {
            "game": self.game.name,
            "seat": seat,
            "to_move": self.to_move,
            "player": self.position().player,
            "winners": list(self.winners),
            "prompt": str(self.prompt),
            "ending": str(self.ending),
            "board": self.board(seat),
        }

    def events(self, seat: int | None = None, since: int = 0) -> list[GameEvent]:
        """The past as a seat saw it, ready for JSON: one event for each of `history[since:]`."""
        seat = self._checked_seat(seat)
        if not isinstance(since, Integral) or since < 0:
            raise SetupError(f"since counts steps from 0, and cannot be {quoted(since)}")
        return [event.as_json() for event in self.described_steps(seat, since)]

    def key(self) -> Hashable:
        """Equal for equal positions, however they were reached. It holds the secrets too."""
        fields = vars(self.position()) | dict(self.game.canonical_fields(self.position()))
        return self.game.name, *(frozen(fields[name]) for name in sorted(fields))

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        # Text, and not the position's bytes, so that a pickle outlives a change of layout.
        options = written(self.game.options, self.options)
        return restore, (self.game.name, options, self.history, self.game.version)

    def __str__(self) -> str:
        return as_plain(self.markup(None))

    def __repr__(self) -> str:
        return f"<State of {self.game.name} after {self.steps} steps>"

    def _repr_html_(self) -> str:
        """For a notebook."""
        return as_html(self.markup(None))

    # What follows serves the rest of the package, and is no part of the public API.

    @property
    def stored(self) -> K:
        return self._last.stored

    @property
    def steps(self) -> int:
        return self._last.steps

    @property
    def last_move(self) -> M | Resign:
        return self._last.move

    @property
    def legal(self) -> list[M]:
        if self._legal is None:
            self._legal = self.game.rules.legal_in(self.stored)
        return self._legal

    @property
    def is_forced(self) -> bool:
        return len(self.legal) == 1 and not self.is_open

    @property
    def is_open(self) -> bool:
        return self.to_move is not None and self.game.rules.is_open(self.stored)

    @property
    def is_private(self) -> bool:
        return self.game.rules.is_private(self.stored)

    @property
    def has_secrets(self) -> bool:
        return self.game.rules.has_secrets and self.game.keeps_secrets(self.options)

    def plays_itself(self, people: int) -> bool:
        """A forced step does, unless that would show other people that there was no choice."""
        return self.is_forced and not (people > 1 and self.is_private)

    @property
    def prompt(self) -> Message:
        """What the seat to move must decide. Empty at a chance step, and at the end."""
        if self.to_move in (None, CHANCE):
            return Message()
        return self.game.presentation.prompt(self.position())

    @property
    def ending(self) -> Message:
        """Why the game ended. Empty while it runs."""
        if self.to_move is not None:
            return Message()
        if isinstance(self._last.move, Resign):
            return resigned(self._last.move.seat)
        return self.game.presentation.ending(self.position())

    def in_words(self, text: str) -> Message:
        """One of the choices of the seat to move, as an order."""
        move, describe = self.read(text), self.game.presentation.move_in_words
        if describe is None or isinstance(move, Resign):
            return Message.verbatim(text)
        return describe(self.position(), move)

    def offers(self, *marked: str) -> list[M]:
        """What a board describes: the listed moves, and any marked ones that are continuous."""
        moves = (move for move in dict.fromkeys(map(self.read, marked)) if move not in self.legal)
        return self.legal + [move for move in moves if not isinstance(move, Resign)]

    def board(self, seat: int | None, *marked: str) -> JsonObject:
        moves = self.offers(*marked) if seat == self.to_move else []
        return self.game.presentation.board(self.position(), seat, moves)

    def described_steps(self, seat: int | None, since: int = 0) -> list[Event]:
        return [self._event(*step, seat) for step in paced(self.steps_since(since))]

    def position(self) -> P:
        """To be read, and never changed."""
        if self._position is None:
            self._position = self.game.rules.position_in(self.stored)
        return self._position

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
        for before, link in self.steps_since(0):
            number = self.game.line_of(self.game.rules.position_in(before))
            if line and number != current:
                yield line
                line = []
            current = number
            line.append(self.write(link.move))
        if line:
            yield line

    def read(self, text: str) -> M | Resign:
        """The move that the text means here, if it can be played."""
        if not isinstance(text, str):
            raise MalformedMove(f"a move is text, as in legal_moves(), and not {quoted(text)}")
        if len(text) > LONGEST_STEP:
            raise MalformedMove(f"a step has at most {LONGEST_STEP:,} characters").of_move(text)
        if self.to_move is None:
            raise IllegalMove("the game is over").of_move(text)
        typed = text if text in self.game.notation else normalized(text)
        if typed in self._resignations:
            return self._resignations[typed]
        try:
            move = self.game.notation.read(typed)
            if move is not None:
                is_listed = move in self.legal
                return move if is_listed else self.game.judge(self.position(), move, self.legal)
        except IllegalMove as refusal:
            raise refusal.of_move(typed) from None
        raise MalformedMove(f"unknown step {quoted(typed)}: {self._suggestion_for(typed)}")

    def read_choice(self, text: str) -> M | Resign:
        """Like `read`, but only for the seat to move's own choices, and no interruption."""
        move = self.read(text)
        if self.is_interruption(move):
            raise IllegalMove("that step is not the player's to take").of_move(text)
        return move

    def is_interruption(self, move: M | Resign) -> bool:
        return isinstance(move, Resign) or self.write(move) in self.game.interruptions

    def write(self, move: M | Resign) -> str:
        if isinstance(move, Resign):
            return f"resign {move.seat + 1}"
        return self.game.notation.write(move)

    def apply(self, move: M | Resign) -> None:
        """Play a move that came from `read`, `legal` or `sample`."""
        if isinstance(move, Resign):
            others = all_below(self.players) & ~(only(move.seat) | self.position().seats_out)
            stored = self.game.rules.changed(self.stored, lambda position: finish(position, others))
        else:
            stored = self.game.rules.after(self.stored, move)
        before = self._position
        self._arrive(Link(self._last, move, stored, self.steps + 1))
        self._position_before = before

    def sample(self, rng: Stream) -> M:
        """An outcome by its odds at a chance step, and otherwise any move."""
        return self.game.rules.sample_in(self.stored, rng)

    def steps_since(self, since: int) -> list[tuple[K, Link[M, K]]]:
        """Each step from that one on, with the position before it."""
        steps, link = [], self._last
        while link.previous is not None and link.steps > since:
            steps.append((link.previous.stored, link))
            link = link.previous
        return steps[::-1]

    def rewound(self, steps: int) -> Self:
        """This game as it stood after so many steps."""
        earlier, link = self.copy(), self._last
        while link.previous is not None and link.steps > steps:
            link = link.previous
        earlier._arrive(link)
        return earlier

    def with_position(self, stored: K) -> Self:
        """A copy with the same past, and another position."""
        twin = self.copy()
        twin._arrive(self._last._replace(stored=stored))
        return twin

    def _arrive(self, link: Link[M, K]) -> None:
        self._last = link
        self._legal = self._position = self._position_before = None

    def _event(self, stored_before: K, link: Link[M, K], seat: int | None) -> Event:
        position_in = self.game.rules.position_in
        at_hand = self._position_before if link is self._last else None
        before = position_in(stored_before) if at_hand is None else at_hand
        if isinstance(link.move, Resign):
            actor, told = link.move.seat, StepDescription(resigned(link.move.seat), seconds=0)
        else:
            actor = before.to_move
            after = self.position() if link is self._last else position_in(link.stored)
            told = self.game.presentation.tell(before, link.move, after, seat)
        return Event(
            step=link.steps - 1,
            turn=before.turn,
            by=actor,
            player=before.player,
            text=told.text,
            secret=told.secret,
            seconds=told.seconds,
            cue=told.cue or None,
        )

    def _checked_seat(self, seat: int | None) -> int | None:
        if seat is not None and seat not in range(self.players):
            seats = listed([*range(self.players), "None for a spectator"], "or")
            raise SetupError(f"the seat must be {seats}, not {quoted(seat)}")
        return None if seat is None else int(seat)

    def _suggestion_for(self, text: str) -> str:
        # Chance's legal outcomes can give secrets away, so they get no preference.
        playable = [] if self.to_move == CHANCE else self.legal_moves()
        vocabulary = [*playable, *self.game.notation.vocabulary(), *self._resignations]
        if meant := nearest(text, vocabulary, ALIKE):
            return f"did you mean {meant!r}?"
        return f"steps look like {vocabulary[0]!r}"


CompiledState: TypeAlias = State[P, int, Packed]


def check_is_state(given: object) -> None:
    if not isinstance(given, State):
        raise Error(f"expected a state, such as match.state, not {kind_of(given)}")


def frozen(value: object) -> Hashable:
    if isinstance(value, dict):
        return frozenset(value.items())
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def resigned(seat: int) -> Message:
    return Message("{who} resigned.", who=Mention(seat))


def other_rules(game: AnyGame, version: object) -> str:
    return (
        f"this game was played under version {quoted(version)} of the rules of {game.name}, and "
        f"version {game.version} is installed: open it with the release that saved it"
    )


def restore(game: str, options: Values, steps: list[str], version: int = 1) -> State:
    """The state after these steps. Pickles name this function, so it must stay where it is."""
    if (found := load_game(game)).version != version:
        raise SetupError(other_rules(found, version))
    state = State(found, options)
    for step in paced(steps):
        state.play(step)
    return state

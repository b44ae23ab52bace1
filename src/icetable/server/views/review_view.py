"""A review as the page gets it: the game at once, the judgements as they come, and tried moves."""

from pydantic import Field

from icetable.analysis import review
from icetable.analysis.puzzles.mistakes import landed
from icetable.compiled.turns import finish
from icetable.core.options import written
from icetable.core.state import State, restore
from icetable.core.text.messages import Reader, Text
from icetable.server.views.event_cache import EventCache
from icetable.server.views.frames import Frame, VisibleEvent, frame_of, visible_event
from icetable.table.from_review import PlayedGame
from icetable.table.requests import Form


class ReviewedGame(Form):
    played: PlayedGame
    you: int | None  # the reader's seat
    has_secrets: bool
    events: list[VisibleEvent]  # with every seat's secrets
    frames: list[Frame]  # after each number of steps, from none to all, and with no offers


class Decision(Form):
    """As in `analysis/review.py`, with its moves in words."""

    step: int
    turn: int
    seat: int
    move: str
    move_words: Text
    best: str
    best_words: Text
    reason: Text
    cost: float
    verdict: review.Verdict


class Review(Form):
    solo: bool
    over: bool
    lucky_guess: bool
    chances: list[list[float]]
    decisions: list[Decision]
    seats: list[review.Summary]


class DecisionBoard(Form):
    """The position of a decision, with its moves on offer."""

    step: int
    frame: Frame
    own_frame: Frame | None  # as its player saw it, if a fault was made among secrets


class Trial(Form):
    """Another move, in the place of one step of a reviewed game."""

    played: PlayedGame
    you: int | None
    step: int = Field(ge=0)
    move: str
    chance: float = Field(ge=0)  # the mover's, before that step
    shows_secrets: bool


class Tried(Form):
    decision: Decision
    events: list[VisibleEvent]
    frames: list[Frame]  # before each of those, and after the last


def reviewed_game(state: State, reader: Reader) -> ReviewedGame:
    options = written(state.game.options, state.options)
    played = PlayedGame(
        game=state.game.name, options=options, steps=state.history, names=list(reader.names)
    )
    positions = [before for before, _ in review.steps_of(state)] + [state]
    return ReviewedGame(
        played=played,
        you=reader.seat,
        has_secrets=state.has_secrets,
        events=EventCache(state).visible(range(state.players), lambda _: reader),
        frames=[frame_for(None, each, reader) for each in positions],
    )


def frame_for(seat: int | None, state: State, reader: Reader, *marked: str) -> Frame:
    """As a seat saw it, or with the secrets that a game's end would show.

    The moves are on offer if any are marked.
    """
    game, position = state.game, state.position()
    if seat is None and game.rules.has_secrets and state.to_move is not None:
        position = game.rules.position_in(game.rules.changed(state.stored, lambda p: finish(p, 0)))
    offers = state.offers(*marked) if marked else []
    board = game.presentation.board(position, state.to_move if marked else seat, offers)
    return frame_of(state, seat, reader, board, state.legal_moves() if marked else [])


def decision_view(before: State, decision: review.Decision, reader: Reader) -> Decision:
    texts = {
        "move_words": before.in_words(decision.move).parts(reader),
        "best_words": before.in_words(decision.best).parts(reader),
        "reason": decision.reason.parts(reader),
    }
    return Decision.model_validate(vars(decision) | texts)


def review_view(positions: list[State], found: review.Review, reader: Reader) -> Review:
    """`positions` has the state before each step."""
    decisions = [decision_view(positions[each.step], each, reader) for each in found.decisions]
    kept = {key: value for key, value in vars(found).items() if key != "worst"}
    return Review.model_validate(kept | {"decisions": decisions})


def decision_board(before: State, decision: review.Decision, reader: Reader) -> DecisionBoard:
    marked, is_fault = (decision.move, decision.best), decision.move != decision.best
    has_own_frame = is_fault and before.has_secrets
    return DecisionBoard(
        step=decision.step,
        frame=frame_for(None, before, reader, *marked),
        own_frame=frame_for(decision.seat, before, reader, *marked) if has_own_frame else None,
    )


def outcome_of(trial: Trial) -> Tried:
    played, reader = trial.played, Reader(trial.played.names, trial.you)
    state = restore(played.game, played.options, played.steps)
    decision = review.tried(state, trial.step, trial.move, trial.chance)
    before = state.rewound(trial.step)
    after = before.copy()
    after.play(decision.move)
    after = landed(after)
    seat = None if trial.shows_secrets else decision.seat
    steps = range(before.steps, after.steps + 1)
    return Tried(
        decision=decision_view(before, decision, reader),
        events=[
            visible_event(event, decision.seat if event.secret else None, reader)
            for event in after.described_steps(decision.seat, before.steps)
        ],
        frames=[frame_for(seat, after.rewound(each), reader) for each in steps],
    )

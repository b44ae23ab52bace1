"""How a game ended, who is credited with it, and the tally of a series."""

import json
from dataclasses import dataclass, replace

from icetable.compiled.bitset import has
from icetable.core.options import written
from icetable.core.registry import load_game
from icetable.core.state import Resign, State
from icetable.core.text.messages import Reader
from icetable.table.clock import Clock
from icetable.table.config import Config
from icetable.table.seat import Seat


@dataclass(frozen=True)
class Result:
    """It is stored with the last step, and never worked out again."""

    names: tuple[str, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    credited: tuple[int, ...]
    """The winners who played the game themselves."""
    places: tuple[int, ...]
    """For each seat, how many did better."""
    ending: str


@dataclass(frozen=True)
class SoloScore:
    category: str
    name: str
    score: int
    turns: int
    seconds: float | None
    day: str
    hinted: bool
    goal_reached: bool | None


def result_of(config: Config, state: State) -> Result:
    return Result(
        names=tuple(seat.credits for seat in config.seats),
        scores=state.scores,
        winners=state.winners,
        credited=tuple(seat for seat in state.winners if played_own_game(config, state, seat)),
        places=places_of(config, state),
        ending=state.ending.render(Reader(config.reader([], state.steps).names)),
    )


def places_of(config: Config, state: State) -> tuple[int, ...]:
    """The winners, and the rest by score. Last come those who left, and the earliest last."""

    def merit(number: int) -> tuple[bool, bool, int]:
        seat = config.seats[number]
        if state.last_move == Resign(number):
            return False, True, state.steps
        if not played_own_game(config, state, number):
            return False, False, seat.stints[-1].start
        if number in state.winners:
            return True, True, 0
        is_in_a_draw = not state.winners and not has(state.position().seats_out, number)
        return True, is_in_a_draw, 0 if is_in_a_draw else state.scores[number]

    merits = list(map(merit, range(state.players)))
    return tuple(sum(other > own for other in merits) for own in merits)


def level_beaten(config: Config, result: Result, number: int) -> int:
    """The highest on the ladder that a seat beat without hints, or 0."""
    if result.winners != (number,) or config.seats[number].hints_taken:
        return 0
    return max(seat.level or 0 for seat in config.seats) if number in result.credited else 0


def played_own_game(config: Config, state: State, number: int) -> bool:
    """Not if a stand-in finished it, or made half of the seat's moves."""
    seat = config.seats[number]
    moves, by_stand_in = len(steps_by(state, number)), stand_in_moves(seat, state, number)
    return seat.stand_in is None and (by_stand_in == 0 or 2 * by_stand_in < moves)


def stand_in_moves(seat: Seat, state: State, number: int) -> int:
    stints = [stint for stint in seat.stints if stint.is_stand_in]
    steps = steps_by(state, number, stints[0].start) if stints else []
    return sum(any(stint.covers(step) for stint in stints) for step in steps)


def steps_by(state: State, seat: int, since: int = 0) -> list[int]:
    to_move_in = state.game.rules.to_move_in
    return [
        link.steps - 1
        for before, link in state.steps_since(since)
        if to_move_in(before) == seat and not isinstance(link.move, Resign)
    ]


def solo_score(config: Config, state: State, clock: Clock) -> SoloScore | None:
    """For the bests: only of a game that a person played from its start to its end."""
    if state.players > 1 or not config.people or config.inherited_steps:
        return None
    if isinstance(state.last_move, Resign):
        return None
    [seat] = config.seats
    return SoloScore(
        category=category_of(config),
        name=seat.name if seat.is_named else "",
        score=state.scores[0],
        turns=state.position().turn,
        seconds=clock.used if config.time_limits else None,
        day=config.day.isoformat(),
        hinted=seat.hints_taken > 0,
        goal_reached=state.game.solo_goal_reached(state.position()),
    )


def category_of(config: Config) -> str:
    """A solo game is compared with those of the same rules, options and solo settings."""
    game = load_game(config.game)
    solo = {setting.key for setting in game.settings if setting.least_players == 1}
    given = {key: text for key, text in config.settings.items() if key in solo}
    settings = written(game.settings, game.resolve_table(config.options | given, bots=0))
    rules = config.game if config.rules_version == 1 else f"{config.game} {config.rules_version}"
    return json.dumps([rules, config.options, settings], sort_keys=True)


def tallied(config: Config, result: Result | None) -> Config:
    """With this game counted in its series, if it is over."""
    if result is None:
        return config
    for number in result.credited:
        seat = config.seats[number]
        if len(result.winners) == 1:
            config = config.with_seat(number, replace(seat, wins=seat.wins + 1))
        else:
            config = config.with_seat(number, replace(seat, shared_wins=seat.shared_wins + 1))
    draws = config.draws_before + (len(config.seats) > 1 and not result.winners)
    return replace(config, games_before=config.games_before + 1, draws_before=draws)

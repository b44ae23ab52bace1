"""The compiled loops of a `Batch`. They are compiled once, and serve every game."""

from typing import Any, Final, NamedTuple, TypeAlias

from numpy.typing import NDArray

from icetable.core.encoding import Ids, clear, id_of
from icetable.core.engine import Entries, apply, list_legal, random_step, score
from icetable.core.jit import call, compiled, header, rule
from icetable.core.kit import Moves, has, only
from icetable.core.payoff import share
from icetable.core.position import CHANCE, OVER, Ints, Packed

Rows: TypeAlias = NDArray[Any]

IDS_IN_A_SET: Final = 32
ALL_LEGAL: Final = -1
MOST_FALSE_STARTS: Final = 1_000  # games in a row that chance ends before anyone has moved


class Machinery(NamedTuple):
    """What the games of a batch share. It holds addresses, so it belongs to one process."""

    entries: Entries
    observer: int
    ids: Ids
    moves_of_ids: Ints
    start: Packed


class Games(NamedTuple):
    """A row of each array for each game. No row depends on another, so threads can split them."""

    positions: Rows
    streams: Rows
    legal_ids: Rows  # as sets. The masks are the user's, who may write on them.
    observations: Rows  # as bytes
    masks: Rows
    to_move: Rows
    rewards: Rows
    terminated: Rows
    truncated: Rows
    last_observations: Rows  # as bytes, for each seat


@compiled
def first_illegal(legal_ids: Rows, actions: Rows) -> int:
    """The first game whose action is not legal, or else ALL_LEGAL."""
    for game in range(len(actions)):
        action = actions[game]
        if not 0 <= action < legal_ids.shape[1] * IDS_IN_A_SET:
            return game
        if not has(legal_ids[game, action // IDS_IN_A_SET], action % IDS_IN_A_SET):
            return game
    return ALL_LEGAL


@compiled
def step_games(
    machinery: Machinery, games: Games, actions: Rows, moves: Moves, start: int, stop: int
) -> None:
    """Step a span of the games. Those that are over, as all are at first, just start."""
    entries = machinery.entries
    for game in range(start, stop):
        packed = games.positions[game]
        clear(games.rewards[game])
        games.terminated[game] = games.truncated[game] = False
        if header(packed).to_move != OVER:
            apply(entries, packed, machinery.moves_of_ids[actions[game]])
            resolve_chance(entries, packed, games.streams[game], moves)
            if header(packed).to_move == OVER:
                report_end(machinery, games, game)
        if header(packed).to_move == OVER:
            start_again(machinery, packed, games.streams[game], moves)
        show_choice(machinery, games, game, moves)


@rule
def resolve_chance(entries: Entries, packed: Packed, stream: Any, moves: Moves) -> None:
    while header(packed).to_move == CHANCE:
        apply(entries, packed, random_step(entries, packed, stream, moves))


@rule
def report_end(machinery: Machinery, games: Games, game: int) -> None:
    packed = games.positions[game]
    end = header(packed)
    for seat in range(end.players):
        solo_score = score(machinery.entries, packed, 0) if end.players == 1 else 0
        games.rewards[game, seat] = share(end.winners, end.players, seat) + solo_score
        if end.is_cut_short:
            observe(machinery, packed, seat, games.last_observations[game, seat])
    games.truncated[game], games.terminated[game] = end.is_cut_short, not end.is_cut_short


@rule
def start_again(machinery: Machinery, packed: Packed, stream: Any, moves: Moves) -> None:
    for _ in range(MOST_FALSE_STARTS):
        for index in range(len(packed)):
            packed[index] = machinery.start[index]
        resolve_chance(machinery.entries, packed, stream, moves)
        if header(packed).to_move != OVER:
            return
    raise ValueError("this game keeps ending before anyone has moved")


@rule
def observe(machinery: Machinery, packed: Packed, seat: int, seen: Rows) -> None:
    clear(seen)
    call(machinery.observer, packed, (seat, seen))


@rule
def show_choice(machinery: Machinery, games: Games, game: int, moves: Moves) -> None:
    packed, mask, legal_ids = games.positions[game], games.masks[game], games.legal_ids[game]
    games.to_move[game] = seat = header(packed).to_move
    observe(machinery, packed, seat, games.observations[game])
    clear(mask)
    clear(legal_ids)
    for index in range(1, 1 + list_legal(machinery.entries, packed, moves)):
        action = id_of(machinery.ids, moves[index])
        mask[action] = True
        legal_ids[action // IDS_IN_A_SET] |= only(action % IDS_IN_A_SET)

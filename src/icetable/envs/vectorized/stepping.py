"""The compiled loops of a `Batch`. They are compiled once, and serve every game."""

from typing import Any, Final, NamedTuple, TypeAlias

from numpy.typing import NDArray

from icetable.compiled.bitset import has, only
from icetable.compiled.encoding import Ids, id_of, write_observation
from icetable.compiled.engine import Entries, apply, list_legal, overwrite, random_step, score
from icetable.compiled.jit import call, clear, compiled, header, rule, unchecked
from icetable.compiled.moves import Moves
from icetable.compiled.payoff import credited, share
from icetable.compiled.position import CHANCE, OVER, Packed

Rows: TypeAlias = NDArray[Any]

IDS_IN_A_SET: Final = 32
GAMES_IN_A_BLOCK: Final = 64  # few enough for their rows to stay in a core's own cache
ALL_LEGAL: Final = -1
MOST_FALSE_STARTS: Final = 1_000  # games in a row that chance ends before anyone has moved


class SharedRules(NamedTuple):
    """What the games of a batch share. It holds addresses, so it belongs to one process."""

    entries: Entries
    observer: int
    ids: Ids
    start: Packed
    last_turn: int  # after which a game that could run for ever is truncated


class Games(NamedTuple):
    """A row of each array for each game. No row depends on another, so threads can split them."""

    positions: Rows
    rngs: Rows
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
    shared: SharedRules, games: Games, actions: Rows, moves: Moves, start: int, stop: int
) -> None:
    """Step a span of the games. Those that are over, as all are at first, just start."""
    for first in range(start, stop, GAMES_IN_A_BLOCK):
        last = min(first + GAMES_IN_A_BLOCK, stop)
        clear(games.rewards[first:last])
        clear(games.terminated[first:last])
        clear(games.truncated[first:last])
        play(shared, games, actions, moves, first, last)
        clear(games.observations[first:last])
        write_observations(shared, games, first, last)
        clear(games.masks[first:last])
        clear(games.legal_ids[first:last])
        write_masks(shared, games, moves, first, last)


@unchecked
def play(
    shared: SharedRules, games: Games, actions: Rows, moves: Moves, first: int, last: int
) -> None:
    for game in range(first, last):
        packed = games.positions[game]
        if header(packed).to_move != OVER:
            apply(shared.entries, packed, shared.ids.moves[actions[game]])
            if reaches_a_choice(shared, packed, games.rngs[game], moves):
                continue
            report_end(shared, games, game)
        restart(shared, packed, games.rngs[game], moves)


@rule
def reaches_a_choice(shared: SharedRules, packed: Packed, rng: Any, moves: Moves) -> bool:
    """Resolve chance, and say whether the game goes on."""
    entries = shared.entries
    while header(packed).turn <= shared.last_turn:
        if header(packed).to_move != CHANCE:
            return header(packed).to_move != OVER
        apply(entries, packed, random_step(entries, packed, rng, moves))
    return False


@rule
def report_end(shared: SharedRules, games: Games, game: int) -> None:
    packed = games.positions[game]
    end = header(packed)
    is_truncated = end.is_cut_short or end.to_move != OVER
    games.truncated[game], games.terminated[game] = is_truncated, not is_truncated
    for seat in range(end.players):
        games.rewards[game, seat] = share(credited(end), end.players, seat)
        if is_truncated:
            write_observation(shared.observer, packed, seat, games.last_observations[game, seat])
    if end.players == 1 and end.to_move == OVER:
        games.rewards[game, 0] = score(shared.entries, packed, 0)


@rule
def restart(shared: SharedRules, packed: Packed, rng: Any, moves: Moves) -> None:
    for _ in range(MOST_FALSE_STARTS):
        overwrite(packed, shared.start)
        if reaches_a_choice(shared, packed, rng, moves):
            return
    raise ValueError("this game keeps ending before anyone has moved")


@unchecked
def write_observations(shared: SharedRules, games: Games, first: int, last: int) -> None:
    for game in range(first, last):
        packed = games.positions[game]
        games.to_move[game] = seat = header(packed).to_move
        call(shared.observer, packed, (seat, games.observations[game]))


@unchecked
def write_masks(shared: SharedRules, games: Games, moves: Moves, first: int, last: int) -> None:
    for game in range(first, last):
        mask, legal_ids = games.masks[game], games.legal_ids[game]
        count = list_legal(shared.entries, games.positions[game], moves)
        if not 0 < count < len(moves):
            raise ValueError("a seat is to move, and `legal` offered it no move")
        for index in range(1, 1 + count):
            action = id_of(shared.ids, moves[index])
            mask[action] = True
            legal_ids[action // IDS_IN_A_SET] |= only(action % IDS_IN_A_SET)

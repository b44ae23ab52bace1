"""The compiled loops of a `Batch`."""

from typing import Final, NamedTuple

from icetable.compiled.bitset import has, only
from icetable.compiled.encoding import NO_MOVE, Ids, id_of, write_observation
from icetable.compiled.engine import (
    Entries,
    apply,
    list_legal,
    overwrite,
    random_step,
    score,
    weight,
)
from icetable.compiled.intrinsics import SPREAD, clear, header, spread, unsigned
from icetable.compiled.jit import compiled, generic, rule, unchecked
from icetable.compiled.moves import Moves
from icetable.compiled.payoff import credited, share
from icetable.compiled.position import CHANCE, OVER, Packed
from icetable.compiled.rng import WORDS, Stream
from icetable.compiled.structs import Rows

IDS_IN_A_SET: Final = SPREAD
ALL_LEGAL: Final = -1
MOST_FALSE_STARTS: Final = 1_000  # games in a row that chance ends before anyone has moved
# In place of a move: leave the game as it is, or go on from a position that was just put there.
WAIT: Final = NO_MOVE
BEGIN: Final = NO_MOVE + 1


class Fixed(NamedTuple):
    """What the loop is compiled for."""

    ids: Ids  # the actions, and then any outcomes that the caller may choose
    actions: int
    most_moves: int
    position_size: int
    observation_bytes: int
    auto_reset: bool
    roll_chance: bool


class Start(NamedTuple):
    """What depends on the options."""

    packed: Packed
    last_turn: int  # after which a game that could run for ever is truncated


class Games(NamedTuple):
    """A row of each array for each game. No row depends on another, so threads can split them."""

    positions: Rows
    rngs: Rows
    legal_ids: Rows  # as sets. The masks are the user's, who may write on them.
    chosen: Rows  # the move to play next, WAIT or BEGIN
    observations: Rows  # as bytes
    masks: Rows
    to_move: Rows
    terminated: Rows
    truncated: Rows
    last_observations: Rows  # as bytes, for each seat


@compiled
def choose_moves(moves: Rows, first_outcome: int, games: Games, actions: Rows, where: Rows) -> int:
    """Fill in `chosen`, and give the first game whose action is not legal, or else ALL_LEGAL."""
    return _choose_moves(moves, first_outcome, games, actions, where)


@unchecked
def _choose_moves(moves: Rows, first_outcome: int, games: Games, actions: Rows, where: Rows) -> int:
    for row in range(len(actions)):
        game = unsigned(row)
        action, seat = actions[game], games.to_move[game]
        if seat == OVER or not where[game]:
            games.chosen[game] = WAIT
            continue
        first = first_outcome if seat == CHANCE else 0
        if not 0 <= action < len(moves) - first:
            return row
        action += first
        if not has(games.legal_ids[game, unsigned(action // IDS_IN_A_SET)], action % IDS_IN_A_SET):
            return row
        games.chosen[game] = moves[unsigned(action)]
    return ALL_LEGAL


@generic
def step_games(
    entries: Entries,
    fixed: Fixed,
    start: Start,
    games: Games,
    rewards: Rows,
    moves: Moves,
    first: int,
    last: int,
) -> None:
    """Play the chosen moves in a span of the games."""
    # The check also tells the optimiser how wide each row is.
    if (
        games.positions.shape[1] != fixed.position_size
        or games.observations.shape[1] != fixed.observation_bytes
        or len(start.packed) != fixed.position_size
        or len(moves) != 1 + fixed.most_moves
        or games.rngs.shape[1] != WORDS
        or games.masks.shape[1] != fixed.actions
        or games.legal_ids.shape[1] != sets_for(fixed.ids)
    ):
        raise ValueError("these arrays are of another game")
    for game in range(first, last):
        step_game(entries, fixed, start, games, rewards, moves, unsigned(game))


@rule
def sets_for(ids: Ids) -> int:
    return len(ids.moves) // IDS_IN_A_SET + 1


@unchecked
def step_game(
    entries: Entries,
    fixed: Fixed,
    start: Start,
    games: Games,
    rewards: Rows,
    moves: Moves,
    game: int,
) -> None:
    packed, rng, move = games.positions[game], games.rngs[game], games.chosen[game]
    if move == WAIT:
        if fixed.auto_reset:
            games.terminated[game] = games.truncated[game] = False
        return
    games.terminated[game] = games.truncated[game] = False
    if move != BEGIN:
        apply(entries, packed, move)
    false_starts = 0
    while not goes_on(entries, fixed, start, packed, rng, moves):
        if false_starts == 0:
            report_end(entries, fixed, games, rewards, game)
        if not fixed.auto_reset:
            games.to_move[game] = OVER
            clear(games.masks[game])
            write_observation(entries, packed, header(packed).player, games.observations[game])
            return
        if (false_starts := false_starts + 1) > MOST_FALSE_STARTS:
            raise ValueError("this game keeps ending before anyone has moved")
        overwrite(packed, start.packed)
    games.to_move[game] = seat = header(packed).to_move
    observer = header(packed).player if seat == CHANCE else seat
    write_observation(entries, packed, observer, games.observations[game])
    note_legal(entries, fixed.ids, packed, moves, games.legal_ids[game])
    write_mask(games.legal_ids[game], games.masks[game])


@rule
def goes_on(
    entries: Entries, fixed: Fixed, start: Start, packed: Packed, rng: Stream, moves: Moves
) -> bool:
    """Resolve chance, unless that is left to the caller, and say whether the game goes on."""
    while header(packed).turn <= start.last_turn:
        if header(packed).to_move != CHANCE or not fixed.roll_chance:
            return header(packed).to_move != OVER
        apply(entries, packed, random_step(entries, packed, rng, moves))
    return False


@rule
def report_end(entries: Entries, fixed: Fixed, games: Games, rewards: Rows, game: int) -> None:
    packed = games.positions[game]
    end = header(packed)
    is_truncated = end.is_cut_short or end.to_move != OVER
    games.truncated[game], games.terminated[game] = is_truncated, not is_truncated
    for seat in range(end.players):
        rewards[game, seat] = share(credited(end), end.players, seat)
        if is_truncated or not fixed.auto_reset:
            write_observation(entries, packed, seat, games.last_observations[game, seat])
    if end.players == 1 and end.to_move == OVER:
        rewards[game, 0] = score(entries, packed, 0)


@unchecked
def note_legal(entries: Entries, ids: Ids, packed: Packed, moves: Moves, legal_ids: Rows) -> None:
    count = list_legal(entries, packed, moves)
    if not 0 < count < len(moves):
        raise ValueError("the game is not over, and `legal` offered no move")
    if len(legal_ids) == 1:  # a set in a register grows faster than one in memory
        actions = 0
        for index in range(1, 1 + count):
            actions |= only(id_of(ids, moves[unsigned(index)]))
        legal_ids[0] = actions
        return
    clear(legal_ids)
    # From both ends at once: neighbours share a set, and each would wait for the last to be stored.
    for index in range((count + 1) // 2):
        add_id(legal_ids, id_of(ids, moves[unsigned(1 + index)]))
        add_id(legal_ids, id_of(ids, moves[unsigned(count - index)]))


@unchecked
def add_id(legal_ids: Rows, action: int) -> None:
    legal_ids[unsigned(action // IDS_IN_A_SET)] |= only(action % IDS_IN_A_SET)


@unchecked
def write_mask(legal_ids: Rows, mask: Rows) -> None:
    whole_sets = len(mask) // IDS_IN_A_SET
    for index in range(whole_sets):
        spread(mask, index * IDS_IN_A_SET, legal_ids[index])
    rest, last = len(mask) % IDS_IN_A_SET, int(legal_ids[whole_sets])
    if whole_sets:  # the last stretch overlaps the one before it
        before = int(legal_ids[whole_sets - 1]) >> rest
        spread(mask, len(mask) - SPREAD, before | last << SPREAD - rest)
    else:
        for action in range(rest):
            mask[action] = has(last, action)


@compiled
def weigh_outcomes(entries: Entries, fixed: Fixed, games: Games, moves: Moves, ways: Rows) -> None:
    for game in range(len(ways)):
        if games.to_move[game] == CHANCE:
            packed = games.positions[game]
            for index in range(1, 1 + list_legal(entries, packed, moves)):
                outcome = id_of(fixed.ids, moves[index]) - fixed.actions
                ways[game, outcome] = weight(entries, packed, moves[index])

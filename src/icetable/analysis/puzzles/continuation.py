"""What a player is shown and told after a try."""

from typing import Final

from icetable.analysis.move_values import best_of, move_values, reason_for
from icetable.analysis.puzzles.clear_moves import SAME, quicker, split
from icetable.bots.search.mcts import Mcts
from icetable.bots.strategies.registry import strategy_for
from icetable.bots.strategy import percent
from icetable.compiled.position import CHANCE
from icetable.core.rules.referee import Move
from icetable.core.state import State
from icetable.core.text.messages import Mention, Message

MOST_STEPS_SHOWN: Final = 8  # after a wrong move


def shown(state: State) -> State:
    """Short of a last move that a secret decided, since luck is no part of the verdict."""
    if state.to_move is not None or not state.has_secrets:
        return state
    before = state.rewound(state.steps - 1)
    values = move_values(before, strategy_for(state.game.name), [state.last_move])
    is_certain = any(each.move == state.last_move and each.value in (0, 1) for each in values)
    return state if is_certain else before


def reasons_for(end: State, since: int) -> Message:
    """Each of the player's choices from that step on, and why. A reason is given only once."""
    strategy, seat = strategy_for(end.game.name), end.rewound(since).to_move
    parts, given = [], set[str]()
    for step in range(since, end.steps):
        before, move = end.rewound(step), end.rewound(step + 1).last_move
        if before.to_move == seat and not before.is_forced:
            reason = reason_for(before, strategy, move)
            parts.append(Message("{move}.", move=before.in_words(before.write(move))))
            parts += [reason] * (str(reason) not in given)
            given.add(str(reason))
    return Message.joined(*parts)


def margin_of(before: State, move: Move) -> Message:
    """What it is worth beside the next best, since a reason alone may be as true of that."""
    strategy = strategy_for(before.game.name)
    glance = split(move_values(before, quicker(strategy), before.legal))
    values = move_values(before, strategy, list({move, *glance.right, *glance.rivals}))
    own = next(each.value for each in values if each.move == move)
    if not (others := [each.value for each in values if each.value < own - SAME]):
        return Message()
    if before.players == 1:
        return Message("It gains {points:.1f} points on the next best.", points=own - max(others))
    template = "It leaves {own} to win, and the next best {other}."
    return Message(template, own=percent(own), other=percent(max(others)))


def what_goes_wrong(before: State, move: Move) -> tuple[State, Message]:
    """Best play after it, up to the next roll or the player's next turn, and what it costs."""
    strategy, seat, state = strategy_for(before.game.name), before.to_move, before.copy()
    values = move_values(before, strategy, [move])
    best, own = max(each.value for each in values), next(e.value for e in values if e.move == move)
    state.apply(move)
    reply = Message()
    while state.to_move not in (None, CHANCE) and state.steps < before.steps + MOST_STEPS_SHOWN:
        is_back = state.to_move == seat and state.position().turn > before.position().turn
        if (is_back and state.position().player == seat) or state.is_open or state.has_secrets:
            break
        answer = best_of(state, strategy, move_values(state, strategy)).move
        if not reply and state.position().player != seat:
            words = state.in_words(state.write(answer))
            reply = Message(
                "{who} can answer: {move}.", who=Mention(state.position().player), move=words
            )
            reply = Message.joined(reply, why(state, answer))
        state.apply(answer)
    merit = Message() if reply else why(before, move)
    if before.players == 1:
        template = "{it} gives up {points:.1f} points on average."
    else:
        template = "{it} leaves {own} to win, and the best move {best}."
    it = Message("But it" if merit else "Your move")
    cost = Message(template, it=it, points=best - own, own=percent(own), best=percent(best))
    return shown(state), Message.joined(merit, reply, cost)


def why(state: State, move: Move) -> Message:
    """The generic search can say nothing of a move but that it did best."""
    strategy = strategy_for(state.game.name)
    return Message() if isinstance(strategy, Mcts) else reason_for(state, strategy, move)

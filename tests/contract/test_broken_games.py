"""A gallery of broken games: one at least for each thing that `check_game` expects."""

import ast
import re
import traceback
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

import icetable
from examples import connect_four, pig
from icetable import contract
from icetable.authoring import (
    Notation,
    Number,
    Symmetry,
    below,
    finish,
    form,
    move_of,
    offer,
    only,
    parts,
)
from icetable.contract import CHECKS, ContractError, check_game
from icetable.contract.samples import Samples
from icetable.core import registry
from icetable.core.game import StepDescription
from icetable.core.text.messages import Message
from tests.support import high_card
from tests.support.high_card import BETS, CARDS, NOTATION, compiled_game, listed, plain_game

TICKS = count()


def with_rules(**changes):
    return plain_game(rules=changes)


def after_each_step(change, **more):
    def apply(table, move):
        high_card.apply(table, move)
        change(table)

    return plain_game(rules={"apply": apply}, **more)


def with_ending(end, **more):
    return after_each_step(lambda table: table.to_move == -2 and end(table), **more)


def over_at_once(players):
    finish(table := plain_game().rules.set_up(players), 0)
    return table


def rivals_card(table, seat):
    return table.hands[1 - (seat or 0)]


def redraw_without_returning_the_card(table, seat, rng):
    if table.hands[1 - seat]:
        deck = [card for card in range(1, CARDS + 1) if card not in table.hands]
        table.hands[1 - seat] = deck[below(rng, len(deck))]


def resample_for_one_seat(past, seat, random):
    return (high_card.resample if seat else true_history)(past, seat, random)


def true_history(past, seat, random):
    return [played.move for played in past]


def tell_all(before, move, after, seat):
    return NOTATION.write(move)


def shares_its_notes(players):
    table = plain_game().rules.set_up(players)
    table.notes = [[]]  # which copies of a position share
    return table


class Unwritable(Number):
    def write(self, value):
        return "1"


def in_the_notation(*forms):
    return {"notation": Notation(*forms, [(m, NOTATION.write(m)) for m in NOTATION.moves()])}


def with_bonus(players, bonus):
    table = plain_game().rules.set_up(players)
    table.bonus = bonus
    return table


def with_symmetry(squares, move, **rules):
    symmetry = Symmetry("wrong", squares, move)
    board = replace(connect_four.SQUARES, symmetries=[symmetry])
    encoding = replace(connect_four.RULES.encoding, squares=board)
    return replace(connect_four.GAME, rules=replace(connect_four.RULES, encoding=encoding, **rules))


def closes_the_left_column(board, moves):
    for column in range(7):
        if board.heights[column] < 6 and (column or board.turn != 2):
            offer(moves, move_of(0, column))


def crowns_by_the_side(board, move):
    board.heights[parts(move)[1]] += 1
    finish(board, only(1 if parts(move)[1] > 3 else 0))


MIRROR = connect_four.MIRROR

GALLERY = {
    # Rules
    "over before it starts": with_rules(set_up=over_at_once),
    "it goes on and on": with_rules(apply=lambda *_: None),
    "there is no legal step": with_rules(legal=lambda _: []),
    "an outcome is listed twice": with_rules(legal=lambda table: listed(table) + listed(table)[:1]),
    "an outcome is listed that cannot happen": with_rules(weight=lambda _, move: move >> 8 != 3),
    "times, and not about": with_rules(sample=lambda table, _: listed(table)[0]),
    "a move is listed twice": with_rules(legal=lambda t: listed(t) * (1 + (t.to_move >= 0))),
    "resign is listed": plain_game(game=in_the_notation(form(2, "resign now"))),
    "is listed, and was refused": plain_game(
        rules={"sample": lambda table, _: listed(table)[0]},
        game=in_the_notation(form(2, "dealt 1")),
    ),
    "is not listed, and was played": plain_game(judge=lambda table, move, legal: legal[0]),
    "the same steps led somewhere else": with_rules(score=lambda *_: next(TICKS)),
    "the same steps were told otherwise": plain_game(tell=lambda *_: str(next(TICKS))),
    "playing on a copy changed the original": plain_game(
        rules={
            "set_up": shares_its_notes,
            "apply": lambda t, move: (t.notes[0].append(move), high_card.apply(t, move)),
            "score": lambda table, _: 0 if table.to_move == -2 else len(table.notes[0]),
        }
    ),
    "its record leads somewhere else": plain_game(
        rules={
            "set_up": with_bonus,
            "score": lambda table, _: table.bonus,
        },
        game={
            "options": (
                *compiled_game().options,
                Unwritable("bonus", "", default=2, least=1, most=9),
            )
        },
    ),
    "bot played two different games": with_rules(
        sample=lambda table, _: (moves := listed(table))[next(TICKS) // 4 % len(moves)]
    ),
    # Endings
    "to_move is 5": after_each_step(lambda t: t.to_move == 1 and setattr(t, "to_move", 5)),
    "winners before its end": after_each_step(lambda table: setattr(table, "winners", 2)),
    "a winner has no seat": with_ending(lambda table: finish(table, only(2))),
    "a solo game has a winner": plain_game(
        rules={"apply": lambda table, _: finish(table, only(0))}, players=1
    ),
    "the ending is blank": plain_game(shown={"ending": lambda _: Message()}),
    "a plain 1 crowns the first seat": with_ending(lambda t: t.hands[1] > 4 and finish(t, 1)),
    "seat 2 never wins": with_ending(lambda table: finish(table, table.winners // 2)),
    # Views, events and encodings
    "a view is not plain JSON": plain_game(
        shown={"board": lambda *_: {"text": "", "moves": [], "more": (1,)}}
    ),
    "the prompt is blank": plain_game(shown={"prompt": lambda _: Message()}),
    "markup shows": plain_game(shown={"draw": lambda _: "\\[/]"}),
    "an event is not plain JSON": plain_game(
        shown={"tell": lambda *_: StepDescription(Message(), 0, cue={"pair": (1, 2)})}
    ),
    "told in two ways": plain_game(tell=lambda *_: str(next(TICKS))),
    "above its UpTo": plain_game(encoding={"observe": lambda t, _, seen: setattr(seen, "card", 9)}),
    "stands for another move": plain_game(encoding={"move_for": lambda *_: BETS[0]}),
    "allows a move that is not legal": plain_game(
        encoding={"actions": 3, "open_ids": lambda _: [2]}
    ),
    "changes the observation": with_symmetry((), MIRROR.move),
    "changes the legal moves": with_symmetry(
        MIRROR.squares, MIRROR.move, legal=closes_the_left_column
    ),
    "changes the result": with_symmetry(MIRROR.squares, MIRROR.move, apply=crowns_by_the_side),
    # Secrets
    "without a `redraw` the bots would know": with_rules(has_secrets=False),
    "whether 'dealt .' or 'dealt .' was played": plain_game(
        rules={"has_secrets": False}, tell=tell_all
    ),
    "seat . is not shown": plain_game(
        rules={"has_secrets": False}, draw=lambda *_: "", tell=lambda *_: "Something happened."
    ),
    "needs a `resample` too": plain_game(resample=None),
    "the view of seat . shows a secret": plain_game(draw=lambda table, seat: str(table.hands)),
    "a spectator's view shows a secret": plain_game(draw=lambda t, seat: str(t.hands[seat or 0])),
    "observation or the mask of seat . shows": plain_game(
        encoding={"observe": lambda t, seat, seen: setattr(seen, "card", rivals_card(t, seat))}
    ),
    "another number of steps": plain_game(resample=lambda *_: []),
    "a history that is not legal": plain_game(resample=lambda past, *_: [BETS[0]] * len(past)),
    "an event for seat ., or for everyone, shows a secret": plain_game(tell=tell_all),
    "a view or an observation of seat . shows": plain_game(
        draw=lambda table, seat: str(table.last_dealt)
    ),
    "`redraw` leaves in hands": with_rules(redraw=lambda *_: None),
    "for seat 2, what `redraw` leaves": with_rules(
        redraw=lambda table, seat, rng: seat or high_card.redraw(table, seat, rng)
    ),
    "what `redraw` leaves in .* really there": with_rules(redraw=redraw_without_returning_the_card),
    "gives the true history": plain_game(resample=true_history),
    "breaks .*: `resample` gives the true": plain_game(resample=true_history, tell=tell_all),
    "what `resample` puts for 'dealt .'": plain_game(resample=resample_for_one_seat),
}


def failures(game, invariant=None):
    """What each check raises."""
    samples = Samples(game, invariant, count=8)
    with registry.registered(game):
        for check in CHECKS:
            try:
                samples.run(check)
            except ContractError as error:
                yield error


@pytest.fixture(scope="module")
def caught():
    """For each broken game, the error that names its fault."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(contract.samples, "MOST_STEPS", 50)
        patch.setattr(contract.rules, "DRAWS", 200)
        patch.setattr(contract.secrets, "REDRAWS", 500)
        patch.setattr(contract.rules, "BOTS", ["random"])  # the others need compiled rules
        assert list(failures(plain_game())) == []
        found = {
            cause: next((e for e in failures(game) if re.search(cause, str(e))), None)
            for cause, game in GALLERY.items()
        }
        return found | {"it gave False": next(failures(plain_game(), lambda *_: False))}


@pytest.mark.slow
@pytest.mark.parametrize("cause", GALLERY)
def test_a_fault_is_caught_and_named(cause, caught):
    assert caught[cause] is not None


@pytest.mark.slow
def test_every_check_and_every_expectation_in_it_fails_for_some_game(caught):
    frames = [
        frame
        for error in filter(None, caught.values())
        for frame in traceback.extract_tb(error.__cause__.__traceback__)
    ]
    expectations = {
        (file.name, node.lineno)
        for file in Path(contract.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "expect"
    }
    assert {check.__name__ for check in CHECKS} <= {frame.name for frame in frames}
    assert expectations - {(Path(frame.filename).name, frame.lineno) for frame in frames} == set()


@pytest.mark.slow
def test_an_honest_game_with_hidden_hands_passes_and_without_its_redraw_it_does_not():
    check_game(compiled_game(), games=8)
    with pytest.raises(ContractError, match="without a `redraw`"):
        check_game(compiled_game(replace(high_card.RULES, redraw=None), resample=None), games=2)
    assert "high_card" not in registry.game_names()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"notation": Notation(form(pig.Step.ROLL, "roll"))}, "the Notation cannot spell step"),
        (
            {"rules": replace(pig.RULES, encoding=replace(pig.RULES.encoding, actions=[0]))},
            "missing from the encoding's actions",
        ),
    ],
)
def test_what_a_game_raises_is_reported_too(changes, cause):
    with pytest.raises(ContractError, match=cause):
        check_game(replace(pig.GAME, **changes), games=2)


def test_the_report_ends_with_a_record_of_the_step_that_broke_the_invariant(example_games):
    with pytest.raises(ContractError, match="keeps the invariant") as error:
        check_game("pig", lambda before, after: after.at_stake < 8, games=3)
    state = icetable.replay(str(error.value).split("\n\n", 1)[1])
    assert state.position().at_stake >= 8 > state.rewound(state.steps - 1).position().at_stake

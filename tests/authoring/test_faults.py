"""The exported contract can fail: each fault here is caught, named, and placed by a record."""

from dataclasses import replace
from typing import Annotated

import pytest

import icetable
from examples import pig
from icetable.authoring import Encoding, Notation, UpTo, form
from icetable.contract import ContractError, check_game
from icetable.core.registry import game_names, load_game


def with_rules(game, **changes):
    return replace(game, name="faulty", rules=replace(game.rules, **changes))


def with_shown(game, **changes):
    return replace(game, name="faulty", presentation=replace(game.presentation, **changes))


def always_a_two(table, rng):
    return pig.move_of(pig.Step.ROLLED, 2)


class Cramped:
    at_stake: Annotated[int, UpTo(3)]


def observe_cramped(table, seat, seen):
    seen.at_stake = table.at_stake


def open_board(table, seat, moves):
    return {"text": str(table.codes), "moves": []}


FAULTS = {
    "chance is sampled by its odds": lambda: with_rules(pig.GAME, sample=always_a_two),
    "random games come to an end': KeyError": lambda: replace(
        pig.GAME, notation=Notation(form(pig.Step.ROLL, "roll"))
    ),
    "'stop' is not listed, and was played|'roll.*' is not listed, and was played": lambda: replace(
        pig.GAME, judge=lambda table, move, legal: legal[0]
    ),
    "above its UpTo": lambda: with_rules(
        pig.GAME, encoding=Encoding(Cramped, observe_cramped, pig.RULES.encoding.actions)
    ),
    "missing from the encoding's actions": lambda: with_rules(
        pig.GAME, encoding=replace(pig.RULES.encoding, actions=[0])
    ),
    "the ending is blank": lambda: with_shown(pig.GAME, ending=lambda table: ""),
    "shows a secret": lambda: with_shown(
        load_game("blackice"),
        board=open_board,
        board_type=pig.GAME.presentation.board_type,
        draw=str,
    ),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_caught(cause):
    with pytest.raises(ContractError, match=cause):
        check_game(FAULTS[cause](), games=2)
    assert not {"pig", "faulty"} & set(game_names())


@pytest.mark.usefixtures("example_games")
def test_the_report_ends_with_a_record_of_the_step_that_broke_the_invariant():
    with pytest.raises(ContractError, match="keeps the invariant") as error:
        check_game("pig", lambda before, after: after.at_stake < 8, games=3)
    state = icetable.replay(str(error.value).split("\n\n", 1)[1])
    assert state.position().at_stake >= 8 > state.rewound(state.steps - 1).position().at_stake

"""What holds for every game. A game inherits all of it by being registered."""

import copy
import json
import pickle
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

import icetable
from icetable.core.game import game_names, load_game
from icetable.core.options import Document, Flag, Number, Sides, Tallies
from icetable.core.record import write_record
from icetable.core.stream import new_stream
from tests import pieces
from tests.support import python, refusal, rigged
from tests.transcript import transcript

pytestmark = pytest.mark.parametrize("game", game_names())

LONGEST_LIMIT = 60  # for options that bound a game's length
MOST_STEPS = 20_000
CONTINUOUS = ("place ", "flick ", "landed ")


def values_of(option, earlier):
    match option:
        case Number() if option.most > LONGEST_LIMIT:
            return st.integers(max(option.least, 1), LONGEST_LIMIT)
        case Number():
            return st.integers(option.least, option.most)
        case Flag():
            return st.booleans()
        case Sides():
            return st.permutations(list(option.choices)).map(lambda s: s[: earlier["players"]])
        case Tallies():
            tally = st.tuples(*(st.integers(0, 1) for _ in option.parts)).filter(any)
            return st.none() | st.tuples(*[tally] * earlier["players"])
        case Document():
            return st.none()
    raise NotImplementedError(option)


def random_game(data, game):
    """Every state of a game of random play, under random options."""
    options = {}
    for option in load_game(game).options:
        options[option.key] = data.draw(values_of(option, options), label=option.key)
    stream = new_stream(data.draw(st.integers(0, 2**32), label="seed"))
    states = [icetable.new_state(game, **options)]
    while states[-1].to_move is not None:
        assert len(states) < MOST_STEPS, "the game does not end"
        state = states[-1].copy()
        state.play(state.write(state.sample(stream)))
        states.append(state)
    return states


def is_shorthand(move, after, legal):
    """Black ICE's: the paying die is left out, and only one can pay."""
    return [full for full in legal if full.startswith(f"{move} with ")] == after.history[-1:]


def seen(state):
    views = [state.view(seat) for seat in [None, *range(state.players)]]
    return state.to_move, state.legal_moves(), state.scores, state.winners, state.history, views


@given(st.data())
def test_pieces_are_conserved(game, data):
    positions = [state.position() for state in random_game(data, game)]
    for before, after in pairwise(positions):
        getattr(pieces, game)(before, after)


@given(st.data())
def test_odds_sum_to_one_at_chance_steps_and_are_absent_elsewhere(game, data):
    for state in random_game(data, game):
        chances = state.chances()
        if state.to_move == icetable.CHANCE and not state.is_open:
            assert list(chances) == state.legal_moves()
            assert min(chances.values()) > 0
            assert sum(chances.values()) == pytest.approx(1)
        else:
            assert chances == {}


@settings(max_examples=5)
@given(st.data())
def test_chance_is_sampled_by_its_odds(game, data):
    draws, stream = 20_000, new_stream(1)
    by_chance = [state for state in random_game(data, game) if state.chances()]
    for state in by_chance[:1] + by_chance[-1:]:
        counts = Counter(state.write(state.sample(stream)) for _ in range(draws))
        assert counts.keys() <= state.chances().keys()
        for outcome, odds in state.chances().items():
            assert abs(counts[outcome] - odds * draws) <= 5 * (odds * draws) ** 0.5


@given(st.data())
def test_every_listed_move_plays_and_no_other_does(game, data):
    states = random_game(data, game)
    for index in data.draw(st.lists(st.integers(0, len(states) - 1), min_size=4, max_size=4)):
        state = states[index]
        legal = state.legal_moves()
        assert len(set(legal)) == len(legal)
        for move in state.game.notation.vocabulary():
            trial = state.copy()
            try:
                trial.play(move)
            except icetable.IllegalMove:
                assert move not in legal
                assert trial.kept is state.kept
            else:
                is_continuous = state.is_open and move.startswith(CONTINUOUS)
                is_unlisted = is_continuous or move in state.game.interruptions
                assert move in legal or is_unlisted or is_shorthand(move, trial, legal)


@given(st.data())
def test_a_copy_or_a_pickle_goes_on_identically_and_alone(game, data):
    states = random_game(data, game)
    middle = states[data.draw(st.integers(0, len(states) - 1))]
    before = seen(middle)
    pickled = pickle.loads(pickle.dumps(middle))
    for twin in (middle.copy(), copy.copy(middle), copy.deepcopy(middle), pickled):
        for step in states[-1].history[middle.steps :]:
            twin.play(step)
        assert seen(twin) == seen(states[-1])
        assert twin.events(0) == states[-1].events(0)
        assert seen(middle) == before


@given(st.data())
def test_a_record_round_trips_wherever_it_stops(game, data):
    states = random_game(data, game)
    for state in (states[data.draw(st.integers(0, len(states) - 1))], states[-1]):
        text = write_record(state)
        again = icetable.replay(text)
        assert seen(again) == seen(state)
        assert write_record(again) == text


@given(st.data())
def test_a_game_ends_with_a_payoff_and_a_reason(game, data):
    *running, end = random_game(data, game)
    for state in running:
        assert state.winners == ()
        assert state.to_move in (icetable.CHANCE, *range(state.players))
        assert not any(state.returns)
    assert end.legal_moves() == []
    assert end.view()["ending"]
    assert "the game is over" in refusal(end, "resign 1")
    if end.players == 1:
        assert (end.winners, end.returns) == ((), end.scores)
    else:
        assert sum(end.returns) == pytest.approx(0)
        assert all(end.returns[seat] == max(end.returns) for seat in end.winners)


@given(st.data())
def test_a_resignation_ends_the_game_and_the_other_seats_win(game, data):
    *running, _ = random_game(data, game)
    state = running[data.draw(st.integers(0, len(running) - 1))]
    seat = data.draw(st.integers(0, state.players - 1))
    assert not any(move.startswith("resign") for move in state.legal_moves())
    state.play(f"resign {seat + 1}")
    assert state.to_move is None
    assert state.winners == tuple(other for other in range(state.players) if other != seat)
    assert state.view()["ending"] == f"Seat {seat + 1} resigned."
    assert seen(icetable.replay(write_record(state))) == seen(state)
    assert str(state).endswith("resigned.")


@settings(max_examples=8)
@given(st.data())
def test_views_and_events_are_json_of_the_declared_types(game, data):
    states = random_game(data, game)
    show = load_game(game).presentation
    boards, cues = TypeAdapter(show.board_type), TypeAdapter(show.cue_type | None)
    for seat in [None, *range(states[0].players)]:
        for state in states:
            view = state.view(seat)
            assert json.loads(json.dumps(view)) == view
            assert boards.validate_python(view["board"], strict=True) == view["board"]
            assert bool(view["prompt"]) == (state.to_move not in (None, icetable.CHANCE))
        events = states[-1].events(seat)
        assert json.loads(json.dumps(events)) == events
        assert [event["step"] for event in events] == list(range(states[-1].steps))
        assert states[-1].events(seat, since=3) == events[3:]
        for event in events:
            assert cues.validate_python(event["cue"], strict=True) == event["cue"]
    for state in states[::7]:
        assert "[/" not in str(state)


@pytest.mark.parametrize("level", ["random", "easy"])
def test_a_seeded_bot_plays_a_full_table_legally_and_repeats(game, level):
    def record():
        match = icetable.Match(game, seed=3, players=load_game(game).seats[-1])
        bot = icetable.new_bot(level, seed=4)
        while match.state.to_move is not None and match.state.steps < 300:
            match.play(bot.choose(match.state))
        return match.record()

    assert record() == record()


def test_compiled_and_plain_modes_play_the_same_games_in_any_process(game):
    plain = python("-m", "tests.transcript", game, NUMBA_DISABLE_JIT=1, PYTHONHASHSEED=7)
    assert plain.stderr == ""
    assert plain.stdout == transcript(game) + "\n"


@settings(max_examples=8)
@given(st.data())
def test_redrawn_secrets_look_the_same_to_the_seat_and_owe_nothing_to_the_truth(game, data):
    def redrawn(state, seat, seed):
        rules = state.game.rules
        fresh = rules.position_in(rules.redrawn(state.kept, seat, new_stream(seed)))
        return rigged(state.copy(), lambda old: vars(old).update(vars(fresh)))

    for state in random_game(data, game)[:-1:3]:
        for seat in range(state.players):
            twin = redrawn(state, seat, seed=1)
            getattr(pieces, game)(twin.position(), twin.position())
            assert (twin.view(seat), twin.view(None)) == (state.view(seat), state.view(None))
            assert vars(redrawn(twin, seat, 2).position()) == vars(
                redrawn(state, seat, 2).position()
            )

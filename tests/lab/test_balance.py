import json
import re
from statistics import fmean

import pytest

import icetable
from icetable import lab
from icetable.core.registry import load_game
from icetable.core.resampling import past_of
from icetable.lab import job
from icetable.lab.planning import variants_of
from icetable.lab.run.play import lead_changes
from tests.support.results_csv import AGENTS, SHORT, rows_in

pytestmark = pytest.mark.usefixtures("pool")


@pytest.fixture(autouse=True)
def the_lead_is_tracked_in_few_games(monkeypatch):
    monkeypatch.setattr(job, "LEAD_SEEDS", 2)


def verdicts(result):
    return {(each.subject, each.figure): each.verdict for each in result.comparisons}


def test_variants_share_their_seeds_and_a_real_difference_is_put_in_words():
    vary = {"max_turns": [1000, 1]}
    result = lab.balance(
        "icedice", bot="random", against="none", vary=vary, options=SHORT, games=40
    )
    rows, (long, short) = rows_in(result.folder), result.variants
    assert [row["seed"] for row in rows[::2]] == [row["seed"] for row in rows[1::2]]
    for key, column in (("turns", "turns"), ("decisions", "decisions")):
        assert long.figures[key].value == pytest.approx(fmean(int(r[column]) for r in rows[::2]))
    assert long.figures["seat_1"].value == fmean(row["winners"] == "1" for row in rows[::2])
    assert (long.figures["draws"].value, short.figures["draws"].value) == (0, 1)
    assert (short.figures["seat_2"].value, short.lengths) == (0.5, {1: 40})
    assert verdicts(result)["max_turns=1", "draws"] == "real"
    assert verdicts(result)["max_turns=1", "seat_1"] == "not shown"
    page = (result.folder / "report.html").read_text(encoding="utf-8")
    for text in (str(result), page):
        assert "max_turns=1 raises draws" in text
    assert page.count("<svg") >= 4
    assert not re.search("http|<script|<link|src=", page.replace("http-equiv", ""))
    assert json.loads((result.folder / "result.json").read_text()) == json.loads(result.to_json())


def test_skill_is_the_stronger_bots_win_rate_from_every_seat():
    result = lab.balance("icedice", bot="random", options={**SHORT, "players": 3}, games=30)
    rows, figures = rows_in(result.folder)[1::2], result.variants[0].figures
    assert [row["seat_2"] for row in rows[:3]] == ["random", "easy", "random"]
    rate = fmean(row[f"seat_{row['winners']}"] == "easy" for row in rows)
    assert figures["skill"].value == pytest.approx(rate, abs=1e-5)
    assert figures["skill_share"].value == pytest.approx((rate - 1 / 3) / (2 / 3), abs=1e-5)


def test_a_solo_game_has_a_score_and_no_seats():
    vary = {"players": "1,2"}
    result = lab.balance("icepack", bot="random", vary=vary, options={"turns": 3}, games=3)
    solo, duel = (variant.figures.keys() for variant in result.variants)
    assert solo - duel == {"score"}
    assert duel - solo == {"seat_1", "seat_2", "draws", "lead_changes"}


def test_an_agents_words_stay_text_in_the_report():
    result = lab.balance("icedice", bot=f"{AGENTS}:raising", against="none", games=1)
    assert "&lt;script&gt;" in (result.folder / "report.html").read_text(encoding="utf-8")
    assert "<script>[/red]" in str(result)


def test_forfeits_between_equals_say_nothing_of_the_seats():
    result = lab.balance("icedice", bot=f"{AGENTS}:raising", games=12)
    assert (result.comparisons, list(result.figures)) == ([], ["skill", "skill_share"])
    assert result.variants[0].figures["skill_share"].value == 0


def test_no_interval_of_a_small_run_leaves_what_is_possible():
    result = lab.balance(
        "icedice", bot="random", vary={"max_turns": "12,1000"}, options=SHORT, games=2
    )
    for variant in result.variants:
        for key, estimate in variant.figures.items():
            assert 0 <= estimate.low <= estimate.value <= estimate.high
            assert estimate.high <= 1 or not result.figures[key].is_share
    assert result.variants[0].figures["turns"].high <= 12
    for each in result.comparisons:
        if result.figures[each.figure].is_share:
            assert -1 <= each.difference.low <= each.difference.high <= 1


def test_the_lead_changes_only_when_another_seat_is_clearly_ahead():
    firsts = [0.5, 0.7, 0.48, 0.52, 0.47, 0.3, 0.2, 1.0]
    assert lead_changes((first, 1 - first) for first in firsts) == 2


@pytest.mark.parametrize("tournament", [True, False])
def test_icecool_counts_the_rounds_that_the_catcher_ends(tournament):
    state = icetable.new_state("icecool", players=3, tournament=tournament, max_flicks=2)
    for landings in (["2 touch 1", "3 touch 1"], ["", "1 touch 2"]):
        state.play("place 365 445")
        for landing in landings:
            mover = state.to_move + 1
            state.play("flick 90 30")
            state.play(f"landed {landing}{landing and ','} {mover} at {100 * mover} 100")
            while state.to_move == icetable.CHANCE:
                state.play(state.legal_moves()[0])
    assert [measure.count(past_of(state)) for measure in state.game.measures] == [(1, 2), (4, 6)]


def test_a_games_own_measures_are_reported_and_read_back():
    more = {"bot": "random", "against": "none", "options": {"max_flicks": 2}, "out": "run"}
    result = lab.balance("icecool", games=1, **more)
    assert result.variants[0].figures["round_flicks"].value == 1
    assert "Rounds ended by the Catcher" in str(result)
    assert lab.balance("icecool", games=1, **more) == result


def test_values_for_each_seat_are_separated_by_a_slash():
    vary = {"suits": "suns,arms / arms,suns", "Max turns": "5,6"}
    variants = variants_of(load_game("snowman"), {}, vary)
    assert len(variants) == 4
    assert variants[2].options == {"players": "2", "suits": "arms,suns", "max_turns": "5"}


@pytest.mark.parametrize(
    ("vary", "said"),
    [
        ({"players": "2"}, "two or more, separated by commas"),
        ({"suits": "suns,arms"}, "separated by a slash"),
        ({"players": "2,2"}, "the same variant"),
        ({"players": "2,9"}, "players must be"),
        ({"max_turns": "1,000"}, "write 1000"),
        ({"player": "2,3"}, "did you mean 'players'"),
        ({"max_turns": range(1, 20)}, "19 variants"),
    ],
)
def test_bad_variants_are_refused(vary, said):
    with pytest.raises(icetable.Error, match=said):
        lab.balance("snowman", vary=vary)

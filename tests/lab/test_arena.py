import csv
from collections import Counter

import pytest

import icetable
from icetable import lab
from icetable.lab.planning import Terms, plan_arena
from tests.support.results_csv import AGENTS, SHORT, rows_in

pytestmark = pytest.mark.usefixtures("pool")


@pytest.mark.parametrize(
    ("bots", "players", "seats_each"),
    [(2, 2, [1, 1]), (3, 2, [2, 2, 2]), (4, 3, [3, 3, 3, 3]), (4, 4, [1] * 4), (2, 4, [1, 3])],
)
def test_on_each_seed_every_bot_has_every_seat_equally_often(bots, players, seats_each):
    job = plan_arena("icedice", ["random"] * bots, {"players": players}, Terms(25, 0, 1, False))
    fixtures = list(job.fixtures(range(job.games)))
    assert 25 <= len(fixtures) < 25 + job.games_a_seed
    assert len({fixture.seed for fixture in fixtures}) == job.seeds
    taken = Counter((f.seed, *place) for f in fixtures for place in enumerate(f.seating.bots))
    assert len(taken) == job.seeds * players * bots
    assert all(count == seats_each[bot] for (_, _, bot), count in taken.items())


def test_no_bot_always_follows_the_same_other():
    job = plan_arena("icedice", ["random"] * 3, {}, Terms(60, 0, 1, False))
    assert len({fixture.seating.bots for fixture in job.fixtures(range(60))}) == 6


def test_the_standings_the_sheet_and_the_records_agree():
    result = lab.arena("icedice", ["easy", "random"], games=50, records=True)
    rows, (easy, random) = rows_in(result.folder), result.standings
    records = sorted((result.folder / "records").iterdir())
    for row, record in zip(rows, records, strict=True):
        state = icetable.replay(record.read_text())
        assert state.winners == (int(row["winners"]) - 1,)
        assert state.history[0] == icetable.Match("icedice", int(row["seed"])).state.history[0]
    won = sum(row[f"seat_{row['winners']}"] == "easy" for row in rows)
    assert (easy.won, easy.lost, random.won) == (won, 50 - won, 50 - won)
    assert easy.win_rate.value == pytest.approx(won / 50, abs=1e-6)
    assert easy.rating.value == -random.rating.value > 0
    assert "easy is stronger than random" in str(result)


def test_a_bot_is_not_told_from_itself_and_another_seed_plays_other_games():
    one, other = (lab.arena("icedice", ["random"] * 2, options=SHORT, seed=n) for n in (0, 1))
    assert [standing.bot for standing in one.standings] == ["random", "random (2)"]
    assert one.comparisons[0].verdict == "not shown"
    assert not {r["seed"] for r in rows_in(one.folder)} & {r["seed"] for r in rows_in(other.folder)}


def test_solo_bots_are_compared_by_their_scores_on_the_same_seeds():
    result = lab.arena("icepack", ["easy", "random"], options={"players": 1, "turns": 8}, games=24)
    scores = [int(row["score_1"]) for row in rows_in(result.folder)]
    gap = (sum(scores[::2]) - sum(scores[1::2])) / 12
    assert result.comparisons[0].difference.value == pytest.approx(gap, abs=1e-5)
    assert result.standings[0].win_rate is None
    assert "Mean score" in str(result)


def test_a_game_with_no_turn_limit_is_cut_off_and_the_result_says_so():
    result = lab.arena("icepack", [f"{AGENTS}:idle"], options={"turns": 0}, games=1)
    assert [(r["ending"], r["turns"]) for r in rows_in(result.folder)] == [("cut off", "1000")]
    assert "cut off after 1,000 turns each" in str(result)


@pytest.mark.parametrize(
    ("factory", "cause"),
    [("raising", "raised ValueError"), ("cheating", "bad move"), ("unmade", "no weights")],
)
def test_a_faulty_agent_forfeits_with_a_record_and_the_run_goes_on(factory, cause):
    result = lab.arena("icedice", [f"{AGENTS}:{factory}", "random", "random"], games=6)
    faulty = result.standings[0]
    assert (faulty.forfeits, faulty.lost, result.endings["forfeit"]) == (6, 6, 6)
    assert cause in " ".join(str(result).split())
    record = (result.folder / result.first_forfeits[0].record).read_text(encoding="utf-8")
    assert cause in record
    assert icetable.replay(record).winners == (1, 2)


def test_a_solo_forfeit_scores_nothing():
    assert lab.arena("icepack", [f"{AGENTS}:raising"], games=2).standings[0].score.value == 0


def test_no_cell_starts_a_formula_whichever_separator_a_spreadsheet_expects():
    result = lab.arena("icedice", [f"{AGENTS}:raising", "random"], games=2)
    text = (result.folder / "games.csv").read_text(encoding="utf-8")
    assert "HYPERLINK" in text
    for separator in ",;\t":
        cells = [cell for row in csv.reader(text.splitlines(), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.strip().startswith(("=", "+", "-", "@"))]


@pytest.mark.parametrize(
    ("bots", "more", "said"),
    [
        (["easy"], {}, "needs two bots"),
        (["easy", "expert"], {}, "unknown bot level 'expert'"),
        (["easy", "nowhere:make"], {}, "no module 'nowhere'"),
        (["easy", "easy"], {"games": 0}, "games must be a whole number"),
        (["easy", "easy"], {"workers": 0}, "workers must be a whole number"),
        (["easy", "easy"], {"seed": 1.5}, "a seed is a whole number"),
        (["easy", "easy"], {"move_seconds": float("nan")}, "must be above 0"),
        (["easy", "easy"], {"options": {"tres": 1}}, "did you mean 'trees'"),
        (["easy", "easy"], {"workers": 2, "cluster": "x"}, "--workers or --cluster"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(bots, more, said, tmp_path):
    with pytest.raises(icetable.Error, match=said):
        lab.arena("icedice", bots, **more)
    assert not any(tmp_path.iterdir())

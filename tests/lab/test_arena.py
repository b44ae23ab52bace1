import csv
import json
from collections import Counter
from importlib.metadata import version

import pytest

import icetable
from icetable import lab
from icetable.lab.planning import check_settings, plan_arena
from tests.support.results_csv import AGENTS, SHORT, rows_in

pytestmark = pytest.mark.usefixtures("pool")


@pytest.mark.parametrize(
    ("bots", "players", "seats_each"),
    [(2, 2, [1, 1]), (3, 2, [2, 2, 2]), (4, 3, [3, 3, 3, 3]), (4, 4, [1] * 4), (2, 4, [1, 3])],
)
def test_on_each_seed_every_bot_has_every_seat_equally_often(bots, players, seats_each):
    job = plan_arena(
        "icedice", ["random"] * bots, {"players": players}, check_settings(25, 0, 1, False)
    )
    games = list(job.schedule(range(job.games)))
    assert 25 <= len(games) < 25 + job.games_per_seed
    assert len({game.seed for game in games}) == job.seeds
    taken = Counter((f.seed, *place) for f in games for place in enumerate(f.seating.bots))
    assert len(taken) == job.seeds * players * bots
    assert all(count == seats_each[bot] for (_, _, bot), count in taken.items())


def test_no_bot_always_follows_the_same_other():
    job = plan_arena("icedice", ["random"] * 3, {}, check_settings(60, 0, 1, False))
    assert len({game.seating.bots for game in job.schedule(range(60))}) == 6


def test_the_standings_the_csv_and_the_records_agree():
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


@pytest.mark.parametrize("broken", [["raising"], ["raising"] * 2, ["raising", "also_raising"]])
def test_a_forfeit_pays_no_seat_of_an_agent_that_raises_at_every_move(broken):
    bots = ["random", *(f"{AGENTS}:{factory}" for factory in broken)]
    sound, *others = lab.arena("icedice", bots, options={"players": 3}, games=6).standings
    assert (sound.won, sound.win_rate.value, sound.score) == (6, 1, None)
    assert {other.win_rate.value for other in others} == {0}


def test_a_third_seats_forfeits_cost_the_stronger_bot_nothing():
    result = lab.arena("icedice", ["easy", "random", f"{AGENTS}:raising"], games=30, records=True)
    easy, random, broken = result.standings
    assert easy.win_rate.value > 0.75
    assert easy.win_rate.value + random.win_rate.value == pytest.approx(1)
    assert broken.lost == 30
    assert "resign" not in (result.folder / "records/01.txt").read_text(encoding="utf-8")


def test_head_to_head_counts_each_pairs_games_in_the_json_the_text_and_the_page():
    options = {**SHORT, "players": 2}
    result = lab.arena("icedice", ["easy", "random", "random"], options=options, games=60)
    rows, stored = rows_in(result.folder), json.loads((result.folder / "result.json").read_text())
    assert len(stored["head_to_head"]) == 6
    for pair in stored["head_to_head"]:
        met = [r for r in rows if {r["seat_1"], r["seat_2"]} == {pair["bot"], pair["opponent"]}]
        won = sum(row[f"seat_{row['winners']}"] == pair["bot"] for row in met)
        assert (pair["won"], pair["drawn"], pair["lost"]) == (won, 0, 20 - won)
        assert pair["win_rate"]["value"] == won / 20
    for text in (str(result), (result.folder / "report.html").read_text(encoding="utf-8")):
        assert "against random (2)" in text


def test_a_result_names_the_versions_of_the_package_the_rules_and_the_bots():
    versions = json.loads(lab.arena("icedice", ["easy", "random"], games=2).to_json())["versions"]
    assert versions["icetable"] == version("icetable")
    assert versions["rules"] == icetable.new_state("icedice").game.version
    assert {bot: len(digest) for bot, digest in versions["bots"].items()} == {
        "easy": 16,
        "random": 16,
    }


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
        pytest.param(["easy", "no:make"], {"workers": 1}, "no module 'no'", marks=pytest.mark.slow),
        (["easy", "a/b:make"], {}, "is named module:factory"),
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

import signal
import sys
from pathlib import Path

import numpy as np
import pytest

import icetable
from benchmarks.speed.dask_cluster import dask_cluster
from benchmarks.strength import perfect_pig
from icetable.lab.run.pools import Workers
from icetable.training import run
from icetable.training.trainer import Budget, Trainer
from tests.support import ROOT, python

pytestmark = pytest.mark.usefixtures("example_games")
TARGET = 12


class OwnProcess:
    def submit_call(self, function):
        return function

    def close(self):
        pass


@pytest.fixture(autouse=True)
def quickly_and_in_a_folder_of_its_own(tmp_path, monkeypatch):
    start = Workers.start
    monkeypatch.setattr(
        Workers, "start", lambda w, *more: start(w, *more) if any(w) else OwnProcess()
    )
    monkeypatch.setattr(sys, "path", [str(ROOT), *sys.path])
    monkeypatch.setattr(run.GuidedMctsRecipe, "trial_seeds", 1)
    monkeypatch.chdir(tmp_path)


def train(out="pig.npz", seed=0, rounds=3, **workers):
    recipe = run.recipe_for("pig", {"target": TARGET})
    run.train(recipe, Path(out), seed, Budget(rounds), Workers(**workers))
    return Path(out).read_bytes()


def interrupt_in_round(number, monkeypatch):
    fit = Trainer._fit

    def fit_and_interrupt(trainer, *more):
        if trainer._done.rounds == number - 1:
            monkeypatch.setattr(Trainer, "_fit", fit)
            signal.raise_signal(signal.SIGINT)
        return fit(trainer, *more)

    monkeypatch.setattr(Trainer, "_fit", fit_and_interrupt)


@pytest.mark.slow
def test_a_short_training_plays_short_pig_nearly_perfectly_and_says_how_it_goes(capsys):
    train(rounds=6)
    chances = perfect_pig.solved(TARGET)

    def lost(name):
        return np.mean([perfect_pig.given_away(chances, name, seed, 0) for seed in range(30)])

    assert lost("model:pig.npz") < 0.01 < 0.1 < lost("random")
    assert "of 2 games against easy and" in capsys.readouterr().err
    assert sorted(path.name for path in Path().iterdir()) == ["pig.npz", "pig.npz.checkpoint"]


@pytest.mark.slow
def test_a_seed_gives_one_file_here_on_workers_and_on_a_cluster():
    with dask_cluster(workers=1) as dask:
        assert train("a") == train("b", local=2) == train("c", cluster=dask.address)
    assert train("d", seed=1) != Path("a").read_bytes()


@pytest.mark.slow
def test_after_ctrl_c_the_model_plays_and_the_training_resumes_to_the_same_end(monkeypatch):
    interrupt_in_round(2, monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        train(rounds=4)
    state = icetable.new_state("pig", target=TARGET)
    assert icetable.new_bot("model:pig.npz").choose(state) in state.legal_moves()
    with pytest.raises(icetable.Error, match="from a training with 'seed=0'"):
        train(seed=1)
    assert train(rounds=4) == train("unbroken.npz", rounds=4)


@pytest.mark.slow
def test_a_finished_training_can_go_further_but_not_over_another_file(capsys):
    assert train(rounds=1) == train(rounds=1) != train(rounds=2)
    assert capsys.readouterr().err.count("Resuming after 1 round") == 2
    Path("pig.npz").write_text("precious")
    with pytest.raises(icetable.Error, match="exists already"):
        train(rounds=3)
    assert Path("pig.npz").read_text() == "precious"


def test_no_file_is_overwritten():
    Path("pig.npz").write_text("precious")
    with pytest.raises(icetable.Error, match="exists already"):
        train()
    Path("pig.npz.checkpoint").write_text("junk")
    with pytest.raises(icetable.Error, match="checkpoint is damaged"):
        train()
    assert Path("pig.npz").read_text() == "precious"


def test_two_trainings_cannot_share_a_file():
    with run.sole_use_of(Path("pig.npz")), pytest.raises(icetable.Error, match="another training"):
        train()


@pytest.mark.parametrize("out", [".", "nowhere/pig.npz"])
def test_a_place_that_cannot_take_the_model_is_refused_at_once(out):
    with pytest.raises(icetable.Error, match="needs a file in a folder that exists"):
        train(out)


@pytest.mark.parametrize(
    ("rounds", "minutes"), [(0, None), (10**8, None), (None, 0.0), (None, float("nan")), (1, 1e9)]
)
def test_a_budget_has_limits(rounds, minutes):
    with pytest.raises(icetable.Error, match="must be"):
        run.budget_for(run.recipe_for("pig", {}), rounds, minutes)


@pytest.mark.slow
def test_a_budget_of_time_ends_the_command(tmp_path):
    arguments = ["train", "icepack", "--minutes", "0.001", "--workers", "1", "--out"]
    done = python("-m", "icetable", *arguments, tmp_path / "solo.npz")
    assert (done.returncode, "a mean score of" in done.stderr) == (0, True)
    assert f"model:{tmp_path / 'solo.npz'}" in done.stdout


def test_without_pytorch_the_command_names_the_extra():
    program = "import sys; sys.modules['torch'] = None; import icetable.cli.main as m; m.main()"
    done = python("-c", program, "train", "icedice", "--out", "x")
    assert (done.returncode, 'pip install ".[train]"' in done.stderr) == (2, True)

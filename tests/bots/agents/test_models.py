import io
import json
import pickle
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import icetable
from icetable import lab
from icetable.bots import model as files
from icetable.bots.agents.names import public_name
from icetable.bots.strategies.registry import learner_for
from icetable.core.registry import load_game
from icetable.server.jobs.bots import Bots
from icetable.table.caller import Caller
from icetable.table.setup import config_for
from icetable.training.run import recipe_for
from tests.support import ROOT, python
from tests.support.rooms import setup_for

pytestmark = pytest.mark.usefixtures("example_games")
SHIPPED = sorted((ROOT / "src/icetable/bots/strategies").glob("*/*.npz"))


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def untrained(game, **options):
    return recipe_for(game, options).first_model(np.random.default_rng(0))


def saved(model):
    Path("m.npz").write_bytes(model if isinstance(model, bytes) else model.to_bytes())
    return "model:m.npz"


def first_move(name, game, **options):
    return icetable.new_bot(name, 0).choose(icetable.Match(game, 0, **options).state)


def with_arrays(model, **changes):
    arrays = dict(np.load(io.BytesIO(model.to_bytes()))) | changes
    np.savez_compressed(file := io.BytesIO(), **arrays)
    return file.getvalue()


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_each_of_our_own_models_has_the_design_that_the_trainer_gives_it(file):
    model = files.load_model(file)
    design = learner_for(load_game(model.game)).design(
        icetable.new_state(model.game, **model.options).options
    )
    assert (model.game, model.encoding) == (file.parent.name, design.encoding)
    assert model.has_shape_of(design)


@pytest.mark.parametrize("game", ["icedice", "blackice", "icepack"])
def test_our_own_model_as_a_file_plays_as_hard_does_and_another_does_not(game):
    file = {"icedice": "for_2", "blackice": "model", "icepack": "solo"}[game]
    ours = f"model:{ROOT}/src/icetable/bots/strategies/{game}/{file}.npz"

    def opening(name):
        match, bot = icetable.Match(game, 4), icetable.new_bot(name, 1)
        for _ in range(8):
            match.play(bot.choose(match.state))
        return match.state.history

    assert opening(ours) == opening("hard") != opening(saved(untrained(game)))


def test_a_model_of_the_first_format_still_plays():
    name = f"model:{ROOT}/tests/bots/agents/model_files/pig-format-1.npz"
    state = icetable.new_state("pig")
    for _ in range(2):
        assert icetable.new_bot(name, 0).choose(state) == "roll"
        state.play("roll"), state.play("rolled 2")
    for _ in range(8):
        state.play("roll"), state.play("rolled 6")
    assert icetable.new_bot(name, 0).choose(state) == "stop"


@pytest.mark.parametrize(
    ("trained", "played", "cause"),
    [
        (("pig", {}), ("icedice", {}), "is for 'pig', and not for icedice"),
        (("pig", {}), ("pig", {"target": 20}), "was trained for 'target=100'"),
        (("pig", {}), ("pig", {"players": 3}), "was trained for 'players=2'"),
        (("icedice", {}), ("icedice", {"players": 3}), "was trained for 'players=2'"),
        (("icepack", {}), ("icepack", {"goals": "1-1-1"}), "goals=none"),
    ],
)
def test_a_model_for_something_else_is_refused_with_what_it_is_for(trained, played, cause):
    name = saved(untrained(trained[0], **trained[1]))
    with pytest.raises(icetable.Error, match=cause):
        first_move(name, played[0], **played[1])


def test_a_turn_cap_or_an_option_that_a_games_own_features_cover_is_no_obstacle():
    assert first_move(saved(untrained("pig")), "pig", max_turns=50) in ("roll", "stop")
    assert first_move(saved(untrained("icedice")), "icedice", trees=1).startswith("take")


def test_the_lab_refuses_the_wrong_model_before_it_plays_or_writes():
    with pytest.raises(icetable.Error, match="is for 'pig'"):
        lab.arena("icedice", [saved(untrained("pig")), "random"], out="run")
    assert not Path("run").exists()


def test_a_server_refuses_a_table_at_which_its_bot_could_only_forfeit():
    bots = Bots([saved(untrained("pig", target=20)), "mcts:10"])
    caller = Caller("host", bots=bots.names, check_bot=bots.check)
    assert config_for(setup_for("pig", None, "model:m.npz", options={"target": "20"}), caller)
    for game, bot, cause in [
        ("pig", "model:m.npz", "was trained for 'target=20'"),
        ("icedice", "model:m.npz", "is for 'pig'"),
        ("icecool", "mcts:10", "cannot play icecool"),
    ]:
        with pytest.raises(icetable.Error, match=cause):
            config_for(setup_for(game, None, bot), caller)


def test_another_encoding_or_shape_is_refused():
    model = untrained("pig")
    for other in replace(model, encoding="observations 2"), replace(model, layers=model.layers[1:]):
        with pytest.raises(icetable.Error, match="does not fit this version of pig"):
            first_move(saved(other), "pig")


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("sprung"),)


@pytest.mark.parametrize(
    "damage",
    [
        lambda model: b"",
        lambda model: model.to_bytes()[:-100],
        lambda model: model.to_bytes()[:5000] + b"x" + model.to_bytes()[5001:],
        lambda model: pickle.dumps(Trap()),
        lambda model: with_arrays(model, layer0=np.array([Trap()])),
        lambda model: with_arrays(model, layer1=np.full((129, 128), np.nan)),
        lambda model: with_arrays(model, header=np.array("[]")),
    ],
)
def test_a_damaged_file_is_refused_and_runs_no_code(damage):
    with pytest.raises(icetable.Error, match=r"'model:m\.npz' is damaged"):
        icetable.new_bot(saved(damage(untrained("pig"))))
    assert not Path("sprung").exists()


def test_a_later_format_is_named():
    later = with_arrays(untrained("pig"), header=np.array(json.dumps({"format": 2})))
    with pytest.raises(icetable.Error, match="has format 2, and this icetable reads 1"):
        icetable.new_bot(saved(later))


def test_a_file_that_would_unpack_to_too_much_is_refused():
    with zipfile.ZipFile("m.npz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("header.npy", bytes(files.LARGEST_FILE + 1))
    with pytest.raises(icetable.Error, match="larger than 64 MB"):
        icetable.new_bot("model:m.npz")


def test_visitors_see_no_folder():
    assert public_name("model:/home/ada/private/pig.npz") == "model:pig.npz"


@pytest.mark.slow
def test_playing_imports_no_pytorch():
    program = (
        f"import sys, icetable; bot = icetable.new_bot('{saved(untrained('icedice'))}');"
        "bot.choose(icetable.Match('icedice', 0).state); print('torch' in sys.modules)"
    )
    assert python("-c", program, cwd=".").stdout == "False\n"

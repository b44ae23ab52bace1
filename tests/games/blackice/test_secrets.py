import pytest

import icetable
from icetable.cli.terminal.arguments import setup_from
from icetable.cli.terminal.terminal_game import TerminalGame
from tests.support import play, python
from tests.support.games.blackice import TWINS, twin
from tests.support.rooms import Page, setup_for
from tests.support.twins import all_sent

PROBES = ["hid red", "hid pink", "hid rde", "guess", "peek 9", "copy 1", "set 1 red with peek", "x"]


@pytest.mark.parametrize("seat", [0, None])
def test_twin_games_send_the_same_bytes_to_whoever_never_saw_the_difference(tmp_path, seat):
    first, *others = (
        all_sent(tmp_path / str(number), "blackice", twin(secrets).history, seat, PROBES)
        for number, secrets in enumerate(TWINS)
    )
    assert others == [first, first]


def test_twin_games_do_differ_for_the_seat_that_peeked(tmp_path):
    sent = [all_sent(tmp_path / s[0], "blackice", twin(s).history, 1, []) for s in TWINS[:2]]
    assert sent[0] != sent[1]


def test_a_printed_state_shows_no_code():
    assert len({str(twin(secrets)) for secrets in TWINS}) == 1
    assert "green" not in str(twin(TWINS[0]))


@pytest.mark.parametrize("level", ["random", "easy", "medium", "hard"])
def test_a_bot_makes_the_same_move_in_twin_games(level):
    for seed in range(4):
        assert len({icetable.new_bot(level, seed).choose(twin(secrets)) for secrets in TWINS}) == 1


def test_the_bot_uses_what_it_has_seen():
    state = play(icetable.new_state("blackice"), "hid red; hid green; hid blue")
    play(state, "rolled peek wild wild; peek 1; peek 2; peek 3; rolled peek swap set; end")
    play(state, "rolled set wild wild")
    bot = icetable.new_bot("medium", seed=0)
    for _ in range(4):
        state.play(bot.choose(state))
    assert state.winners == (0,)


def test_the_record_waits_until_the_game_is_over(rooms, registry):
    steps, setup = twin(TWINS[0]).history, setup_for("blackice", None, "easy")
    rooms.save(setup, steps, "live")
    rooms.save(setup, [*steps, "resign 1"], "over")
    with pytest.raises(icetable.Error, match="waits for the end"):
        registry.call("record", "live")
    assert "hid blue" in registry.call("record", "over")[1]


@pytest.mark.parametrize(("opponent", "aid"), [("easy", "true"), (None, "false")])
def test_the_memory_aid_is_on_by_default_only_against_a_bot(rooms, opponent, aid):
    page = Page(rooms.open(setup_for("blackice", None, opponent)))
    assert page.last["settings"] == {"memory_aid": aid}


@pytest.mark.slow
def test_a_shared_terminal_shows_a_peek_only_behind_a_cover_on_the_second_screen():
    seed = next(
        s for s in range(99) if "peek 1" in icetable.Match("blackice", s).state.legal_moves()
    )
    code = icetable.Match("blackice", seed).state.history[0].removeprefix("hid ")
    command = f"-m icetable play blackice --seat person --seat person --seed {seed}".split()
    shown = python(*command, stdin="peek 1\n\n\nend\n", FORCE_COLOR=1, TERM="xterm").stdout
    before, _, rest = shown.partition("\x1b[?1049h")
    covered, _, after = rest.partition("\x1b[?1049l")
    assert before.endswith("Others, look away. Press Enter. ")
    assert f"Lock 1 hid {code}." in covered
    locks = [line for line in after.splitlines() if line.startswith("Locks")]
    assert len(locks) == 2
    assert not any(code in line for line in locks)
    assert " hid " not in after


def test_the_terminal_asks_before_a_guess_and_saves_no_secret_while_the_game_runs(
    tmp_path, monkeypatch
):
    save, asked = tmp_path / "game.txt", []
    game = TerminalGame(setup_from("blackice", ["person", "person"], [], None), seed=0, save=save)
    answers = iter(["set 1 red", "set 2 red", "set 3 red", "guess", "n", "guess", "y"])

    def typist(question):
        asked.append(question)
        assert "hid" not in save.read_text()
        return next(answers)

    monkeypatch.setattr("builtins.input", typist)
    game.run()
    assert sum("you lose. Go on?" in question for question in asked) == 2
    assert icetable.replay(save.read_text()).history[-1] == "guess"

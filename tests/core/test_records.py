import codecs
import pickle
import re
from dataclasses import replace

import pytest

import icetable
from examples import pig
from icetable.authoring import Notation, form, register
from icetable.core.record import names_in, write_record
from tests.support import ROOT

CLEAN = """game: icedice
players: 3
seat 1: Zoë

rolled red small; take red small; stop
rolled blue small/medium; take blue small; roll; rolled blue large
"""

SAVED_OTHERWISE = {
    "upper case": CLEAN.upper(),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "a BOM in text": "\ufeff" + CLEAN,
    "UTF-8 with a BOM": codecs.BOM_UTF8 + CLEAN.encode(),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16, big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16, unmarked": CLEAN.encode("utf-16-le"),
    "Windows-1252": CLEAN.replace(" ", "\xa0").encode("cp1252"),
    "extra spaces": CLEAN.replace(" ", "  ").replace("/", " / ").replace(":", " : "),
    "tabs": CLEAN.replace(" ", "\t").replace("\n", "\t\n\t"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "zero-width spaces": CLEAN.replace(" ", " \u200b"),
    "blank lines": "\n" + CLEAN.replace("\n", "\n \n"),
    "no blank line": CLEAN.replace("\n\n", "\n").rstrip(),
    "trailing semicolons": CLEAN.replace("\n", ";\n"),
    "turn numbers": CLEAN.replace("\nrolled red", "\n1. rolled red").replace(
        "\nrolled b", "\n12.rolled b"
    ),
    "a step on each line": CLEAN.replace("; ", "\n"),
    "comments": CLEAN.replace("\n", "  # note: a; b\n"),
    "a title": "Friday night\n=====\n" + CLEAN,
    "a title with a colon": "Club final: round 2\n\n" + CLEAN,
    "a title that starts like a key": "Games: the best of them\n" + CLEAN,
    "a title below a date": "Date: 25 December\nClub night\n\n" + CLEAN,
    "the game's title": CLEAN.replace("icedice", "Ice Dice"),
    "keys in any order": "players: 3\n" + CLEAN.replace("players: 3\n", "format: 1\n"),
    "descriptions": "title: A: b\ndate: soon\nclock: none\n" + CLEAN + "result: seat 9 won",
}


@pytest.mark.parametrize("content", SAVED_OTHERWISE.values(), ids=SAVED_OTHERWISE)
def test_a_record_reads_the_same_however_it_was_saved(content):
    assert write_record(icetable.replay(content)) == write_record(icetable.replay(CLEAN))


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", 1, "no game is named"),
        ("gme: icedice", 1, "did you mean 'game'?"),
        ("\ngame: icedise", 2, "did you mean 'icedice'?"),
        ("game: icedice\nplayrs: 3", 2, "did you mean 'players'?"),
        ("playrs: 3\ngame: icedice", 1, "did you mean 'players'?"),
        ("game: icedice\ntrees: 1\nplayers: 5", 3, "players must be a whole number from 2 to 4"),
        ("players 3\ngame: icedice", 1, "write this as 'players: 3'"),
        ("game: icedice\nundo", 2, "steps look like 'rolled red small'"),
        ("game: icedice\ntrees:", 2, "trees must be a whole number"),
        ("game: icedice\ntrees: 1\ntrees: 2", 3, "trees is given twice"),
        ("game: icedice\nformat: 2", 2, "upgrade icetable"),
        ("game: icedice\r\n\r\nroled red small", 3, "did you mean 'rolled red small'?"),
        ("game: icedice\nrolled red small; take blue small", 2, "the dice show red small"),
        ("game: icedice\nrolled red small\ntrees: 1", 3, "belongs in the header"),
        ("rolled red small\ngame: icedice", 1, "steps come after the header"),
        ("game: icedice\nresign 1; stop", 2, "the game is over"),
        (CLEAN + CLEAN, 7, "a second game begins here"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\0\0\0\0\0", None, "not a text file"),
        pytest.param("game: icedice\n" + "#" * 5_000_000, None, "over 5 MB", id="large"),
        pytest.param("game: icedice\n#" + "é" * 3_000_000, None, "over 5 MB", id="large in bytes"),
        (b"game: icedice\n\0", None, "not a text file"),
        ("game: icedice\nrules_version: 2\nnew_option: 1", 2, "under version '2' of the rules"),
        ("```\ngame: icedice\n```\nroled red small", 4, "did you mean 'rolled red small'?"),
        ("~~~~\nClub night\n~~~~\ngame: icedice\nundo", 5, "unknown step"),
        (None, None, "text or bytes"),
    ],
)
def test_a_bad_record_is_refused_with_its_line_and_the_cause(content, line, cause):
    with pytest.raises(icetable.RecordError) as error:
        icetable.replay(content)
    assert error.value.line == line
    assert cause in str(error.value)
    assert "\n" not in str(error.value)
    assert str(error.value).startswith(f"line {line}: ") == (line is not None)


@pytest.mark.parametrize(
    "name", ["a\nresign 1", "a\u2028trees: 1", "a; b # c", "\x1b[2J\0", "\x85"]
)
def test_a_name_stays_a_name_in_a_record(name):
    state = icetable.replay(CLEAN)
    text = write_record(state, [name, "b", "c"])
    assert write_record(icetable.replay(text)) == write_record(state)
    assert all(line.isprintable() for line in text.split("\n"))


RELEASED = sorted((ROOT / "tests" / "released" / "0.1.0").glob("*.txt"))


def each_line(pattern):
    return lambda text: "\n".join(pattern.format(line) for line in text.splitlines())


def capitals(text):
    return re.sub(r"(?m)(^|[:;] )([a-z])", lambda m: m[1] + m[2].upper(), text)


def in_two_fences(text):
    first, rest = text.split("\n\n", 1)
    return f"Look: my game\n```text\n{first}\n```\nand it goes on\n```\n{rest}```\nAnn: well played"


PASTED = {
    "dashes": lambda text: text.replace("-", "–"),
    "minus signs": lambda text: text.replace("-", "\u2212"),
    "fractions": lambda text: text.replace("1/2", "½").replace("/", "\u2044"),
    "curly quotes": lambda text: re.sub(r'"(.*?)"', r"“\1”", text),
    "in quotes": lambda text: f"“{text.strip()}”",
    "ellipses": lambda text: re.sub(r"\n(?=[^:\n]+\n)", "\n12… ", text).strip() + "…",
    "soft hyphens": lambda text: text.replace("o", "o\xad"),
    "direction marks": each_line("\u200e{}\u200f\ufe0f"),
    "zero-width spaces": lambda text: text.replace(",", ",\u200b").replace(" ", " \u2060"),
    "narrow spaces": lambda text: text.replace(" ", "\u202f"),
    "soft line breaks": lambda text: text.replace("\n", "\v"),
    "a fence on the same lines": lambda text: f"```{text.strip()}```",
    "two fences in a message": in_two_fences,
    "inline code": each_line("`{}`"),
    "bold keys": lambda text: re.sub(r"(?m)^([\w ]+:)", r"**\1**", text),
    "a quotation": each_line("> > {}"),
    "a quoted fence": lambda text: each_line("> {}")(f"```\n{text}```"),
    "bullets": each_line("•\t{}"),
    "a Markdown list": each_line("- {}"),
    "capitals": capitals,
    "full stops": lambda text: re.sub(r"(?<=\w)\n", ".\n", text),
}


@pytest.mark.parametrize("paste", PASTED.values(), ids=PASTED)
def test_a_record_of_any_game_reads_the_same_out_of_a_chat_or_a_word_processor(paste):
    for file in RELEASED:
        clean = file.read_text("utf-8")
        pasted = paste(clean).encode()
        assert write_record(icetable.replay(pasted)) == write_record(icetable.replay(clean)), file


def test_names_keep_their_own_typography():
    text = "> game: icedice\n> **Seat 1:** *Zoë* #1\n> seat 2: “Al–Jo”"
    assert names_in(text, 2) == ["*Zoë* #1", "“Al–Jo”"]


@pytest.mark.usefixtures("example_games")
def test_a_step_that_looks_like_markup_stays_a_step():
    words = dict(enumerate([">", "- 1", "*", "a–b", "go.", "`x`"], start=1))
    notation = Notation(form(0, "+"), form(1, "-"), form(pig.Step.ROLLED, "{}", words))
    register(replace(pig.GAME, notation=notation))
    steps = [step for word in words.values() for step in ("+", word)]
    assert icetable.replay("game: pig\n" + "\n".join(steps)).history == steps


@pytest.mark.usefixtures("example_games")
def test_a_record_or_a_pickle_opens_only_under_the_rules_that_it_was_played_by():
    first, pickled = icetable.Match("pig").record(), pickle.dumps(icetable.new_state("pig"))
    assert "version" not in first
    register(replace(pig.GAME, version=2))
    assert icetable.replay(icetable.Match("pig").record()).game.version == 2
    for load in (lambda: icetable.replay(first), lambda: pickle.loads(pickled)):
        with pytest.raises(icetable.Error, match=r"under version '1' .* version 2 is installed"):
            load()


@pytest.mark.parametrize("name", ["Иван", "李雷", "Zoë", "🐧"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le"])
def test_a_name_in_any_script_survives_a_file(name, encoding):
    assert names_in(CLEAN.replace("Zoë", name).encode(encoding), 1) == [name]

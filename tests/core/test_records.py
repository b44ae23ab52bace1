import codecs

import pytest

import icetable
from icetable.core.record import write_record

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
        (b"game: icedice\n\0\n", None, "not a text file"),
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

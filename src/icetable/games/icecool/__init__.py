"""ICECOOL2, a game by Brian Gomez, from Brain Games."""

from pathlib import Path

from icetable.core.game import About, Game, Practice, Presentation
from icetable.core.options import Document, Flag, Number, players_option
from icetable.core.rules.plain_rules import PlainRules
from icetable.games.icecool import (
    chance,
    choices,
    judge,
    measures,
    notation,
    position,
    practice,
    resampling,
    rules,
    story,
    terminal,
    view,
)
from icetable.games.icecool.board import bundled, load_board, parse_board
from icetable.games.icecool.physics import PENGUINS
from icetable.games.icecool.steps import Announce, MoveFish, Skate

GAME = Game(
    name="icecool",
    about=About(
        title="ICECOOL2",
        pitch="Flick wobbly penguins round the school: slide, curve and jump for fish.",
        designers="Brian Gomez",
        playing_time="15–30 min",
        guide=Path(__file__).with_name("guide.md"),
        lesson=Path(__file__).with_name("lesson.txt"),
        shelf=5,
        phrases=("What a flick!", "I meant to do that.", "Catch me if you can!"),
    ),
    options=(
        players_option(2, PENGUINS),
        Flag(
            "tournament",
            "Tournament scoring",
            help="Every card is 1 point, and has no ability.",
            default=False,
        ),
        Document(
            "board",
            "Board",
            help="Our school, or a board file of your own.",
            default=lambda _: bundled("school"),
            parse=parse_board,
            load=load_board,
            text=lambda board: board.text,
        ),
        Number(
            "max_flicks",
            "Most flicks in a round",
            help="It keeps games between bots finite.",
            default=200,
            least=1,
            most=position.MOST_FLICKS,
            cap=True,
        ),
    ),
    rules=PlainRules(
        set_up=rules.set_up,
        legal=choices.legal,
        apply=rules.apply,
        score=position.score,
        weight=chance.weight,
        sample=chance.sample,
        redraw=chance.redraw,
        is_open=choices.is_open,
        is_private=choices.is_private,
        encoding="icetable.games.icecool.encoding:ENCODING",
    ),
    notation=notation.NOTATION,
    judge=judge.judge,
    presentation=Presentation(
        board=view.board,
        board_type=view.IceCoolBoard,
        cue_type=story.IceCoolCue,
        tell=story.tell,
        prompt=view.prompt,
        ending=story.ending,
        draw=terminal.draw,
    ),
    resample=resampling.resample,
    measures=measures.MEASURES,
    is_near=judge.is_near,
    reveals=lambda step: isinstance(step, Announce | MoveFish | Skate),
    practice=Practice(practice.IceCoolTry, practice.IceCoolLesson, practice.answer),
)

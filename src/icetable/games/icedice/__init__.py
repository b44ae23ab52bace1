"""IceDice, a game by Andrew Looney."""

from pathlib import Path

from icetable.core.game import About, Game, Presentation
from icetable.core.options import Number, max_turns_option, players_option
from icetable.games.icedice import descriptions, notation, rules, terminal, view

GAME = Game(
    name="icedice",
    about=About(
        title="IceDice",
        pitch="Push your luck for pyramids, and stop before a colour comes up twice.",
        designers="Andrew Looney",
        playing_time="5–15 min",
        guide=Path(__file__).with_name("guide.md"),
        lesson=Path(__file__).with_name("lesson.txt"),
        shelf=1,
        phrases=("One more roll!", "Don’t do it!", "That was my pyramid."),
    ),
    options=(
        players_option(2, rules.MOST_PLAYERS),
        Number(
            "trees",
            "Trees to win",
            help="A tree is a small, a medium and a large pyramid of one colour.",
            default=3,
            least=1,
            most=3,
        ),
        max_turns_option(1000),
    ),
    is_thrown=lambda position: rules.colours_on_counter(position) == 0,
    rules=rules.RULES,
    notation=notation.NOTATION,
    judge=notation.judge,
    presentation=Presentation(
        board=view.board,
        board_type=view.IceDiceBoard,
        cue_type=descriptions.IceDiceCue,
        tell=descriptions.tell,
        move_in_words=descriptions.move_in_words,
        prompt=descriptions.prompt,
        ending=descriptions.ending,
        draw=terminal.draw,
    ),
)

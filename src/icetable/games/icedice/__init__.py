"""IceDice, a game by Andrew Looney."""

from pathlib import Path

from icetable.core.game import About, Game, Presentation
from icetable.core.options import Number, house_flag, max_turns_option, players_option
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
        house_flag(
            "stealing",
            "Stealing",
            "Without it, an empty Bank ends the game, and the most trees win.",
            default=True,
        ),
        house_flag(
            "bank_first",
            "The Bank comes first",
            "You may steal only if the Bank has nothing that your roll allows.",
            default=False,
        ),
        house_flag(
            "different_trees",
            "Trees of different colours",
            "A second tree of one colour does not count.",
            default=False,
        ),
        house_flag(
            "rainbow_rolls_on",
            "Roll on after a rainbow",
            "Without this, a rainbow ends your turn.",
            default=True,
        ),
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

"""Snowman Meltdown, a game by Ron and Marty Hale-Evans."""

from pathlib import Path

from icetable.core.game import About, Game, Presentation
from icetable.core.options import Sides, house_flag, house_number, max_turns_option, players_option
from icetable.games.snowman import comet, descriptions, notation, rules, terminal, view

GAME = Game(
    name="snowman",
    about=About(
        title="Snowman Meltdown",
        pitch="Snowmen with blow dryers mug and melt each other round a very small comet.",
        designers="Ron and Marty Hale-Evans",
        playing_time="15–45 min",
        guide=Path(__file__).with_name("guide.md"),
        lesson=Path(__file__).with_name("lesson.txt"),
        shelf=2,
        phrases=("Is it warm in here?", "Mind my hat!", "Nice and frosty."),
    ),
    options=(
        players_option(2, rules.MOST_PLAYERS),
        Sides(
            "suits",
            "Flavour",
            help="Snowmen start on the four tiles of their own suit, and move more freely there.",
            default=lambda options: comet.SUIT_NAMES[: options["players"]],
            choices=view.FLAVOURS,
        ),
        max_turns_option(400),
        house_number(
            "coins", "Coins", "For each player.", default=rules.STARTING_COINS, least=0, most=12
        ),
        house_number(
            "idle_limit",
            "Turns without a fight",
            "After so many, a snowman must melt.",
            default=rules.IDLE_LIMIT,
            least=1,
            most=10,
        ),
        house_flag(
            "full_circle",
            "Right round the comet",
            "Going 4 may land on the tile that it started from.",
            default=True,
        ),
        house_flag(
            "one_coin",
            "One coin a turn",
            "Whoever pays for a move cannot also pay for a force field.",
            default=False,
        ),
    ),
    rules=rules.RULES,
    canonical_fields=rules.canonical_fields,
    notation=notation.NOTATION,
    judge=notation.judge,
    presentation=Presentation(
        board=view.board,
        board_type=view.SnowmanBoard,
        cue_type=descriptions.SnowmanCue,
        tell=descriptions.tell,
        move_in_words=descriptions.move_in_words,
        prompt=descriptions.prompt,
        ending=descriptions.ending,
        draw=terminal.draw,
    ),
    # The tiles are written a row to a line.
    line_of=lambda position: position.laid // comet.SIDE + position.turn,
)

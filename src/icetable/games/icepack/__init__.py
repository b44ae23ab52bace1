"""Ice Pack, a Wildcard Six game."""

from pathlib import Path

from icetable.compiled.moves import parts
from icetable.core.errors import SetupError
from icetable.core.game import About, Game, Mode, Presentation, TimeLimits
from icetable.core.options import (
    Flag,
    Number,
    Tallies,
    Values,
    house_flag,
    house_number,
    players_option,
)
from icetable.games.icepack import descriptions, notation, rules, terminal, view
from icetable.games.icepack.patterns import CIRCLES
from icetable.games.icepack.position import (
    CHANGES,
    MOST_PLAYERS,
    POINTS_FOR_A_BONUS,
    POINTS_FOR_A_CHANGE,
    UNCHANGED,
    Ending,
    Step,
)
from icetable.games.icepack.view import own_turn

TURN_SECONDS = 20
CUTOFF_TURNS = 1000  # for each player
FULL_SHEET = sum(map(sum, CIRCLES))  # points
NO_CLOCK = {"minutes": "0", "turn_limit": "false"}


def time_limits(settings: Values) -> TimeLimits | None:
    if settings["turns"] or settings["goals"]:
        return None
    if not settings["minutes"]:
        raise SetupError("without a clock, the game needs a number of turns or a goal")
    limits_turns = settings["turn_limit"] and settings["players"] > 1
    return TimeLimits(
        seconds=60 * settings["minutes"],
        step="time",
        turn_seconds=TURN_SECONDS if limits_turns else None,
        is_idle=lambda move: parts(move)[0] != Step.MARK and parts(move)[3] == UNCHANGED,
    )


GAME = Game(
    name="icepack",
    about=About(
        title="Ice Pack",
        pitch="Push dice down three columns, and spot the patterns before the clock runs out.",
        designers="Frank and Amanda",
        playing_time="10 min",
        guide=Path(__file__).with_name("guide.md"),
        lesson=Path(__file__).with_name("lesson.txt"),
        shelf=4,
        phrases=("Tick, tock!", "I needed that die.", "Neatly packed."),
    ),
    options=(
        players_option(1, MOST_PLAYERS),
        Flag(
            "super_packed",
            "Super Packed",
            help="A harder game: every pattern must touch the bottom row.",
            default=False,
        ),
        Tallies(
            "goals",
            "Goal",
            help="How many patterns of each shape a player must score. Goals may be uneven.",
            default=(),
            parts={"Rows": 12, "Diagonals": 6, "Two rows": 4},
        ),
        Number(
            "turns",
            "Turns for each player",
            help="With a goal, 0 means no limit.",
            default=lambda options: 0 if options["goals"] else 30,
            least=0,
            most=10_000,
        ),
        house_number("changes", "Changes", "For each player.", default=CHANGES, least=0, most=8),
        house_flag(
            "change_triples",
            "Changes on triples",
            "You may spend a change when all three dice are alike.",
            default=False,
        ),
        Number(
            "bonus",
            "Bonus",
            help="Points for a player whose die is in the other's pattern.",
            default=POINTS_FOR_A_BONUS,
            least=0,
            most=6,
            least_players=2,
            is_house_rule=True,
        ),
    ),
    settings=(
        Number("minutes", "Minutes", default=10, least=0, most=120),
        Flag(
            "turn_limit",
            f"{TURN_SECONDS} seconds a turn",
            help="So that the leader cannot sit on the clock. A late turn is played at random.",
            least_players=2,
            default=False,
        ),
        Flag(
            "highlight",
            "Point out patterns",
            help="Without this you spot them yourself, and a wrong pick scores nothing.",
            needs_a_page=True,
            default=True,
        ),
    ),
    modes=(
        Mode(
            "Timed",
            "Score all you can before time is up.",
            fixed={"turns": "0", "goals": ""},
            least={"minutes": 1},
        ),
        Mode(
            "Untimed",
            "A set number of turns, and no hurry.",
            fixed={"goals": "", **NO_CLOCK},
            least={"turns": 1},
        ),
        Mode(
            "Achievement",
            "No clock: the first to reach their own goal wins.",
            fixed=NO_CLOCK,
            suggested={"goals": "1-1-1,1-1-1", "turns": "0"},
        ),
    ),
    daily=NO_CLOCK,
    turn_shown=own_turn,
    interruptions=("time",),
    time_limits=time_limits,
    cutoff=lambda options: None if options["turns"] else CUTOFF_TURNS * options["players"],
    canonical_fields=lambda _: {"die_ids": None},
    solo_scores=lambda options: (0, FULL_SHEET + POINTS_FOR_A_CHANGE * options["changes"]),
    solo_goal_reached=lambda end: end.ending == Ending.GOAL if end.has_goals else None,
    rules=rules.RULES,
    notation=notation.NOTATION,
    judge=notation.judge,
    presentation=Presentation(
        board=view.board,
        board_type=view.IcePackBoard,
        cue_type=descriptions.IcePackCue,
        tell=descriptions.tell,
        move_in_words=descriptions.move_in_words,
        prompt=descriptions.prompt,
        ending=descriptions.ending,
        draw=terminal.draw,
    ),
)

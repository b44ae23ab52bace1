"""Black ICE, a game from Looney Labs."""

from pathlib import Path

from icetable.compiled.moves import parts
from icetable.core.game import About, Game, Mode, Presentation
from icetable.core.options import MEMORY_AID, Number, house_flag, max_turns_option, players_option
from icetable.games.blackice import descriptions, notation, resampling, rules, terminal, view
from icetable.games.blackice.information_state import information_state

GAME = Game(
    name="blackice",
    about=About(
        title="Black ICE",
        pitch="Two hackers race to learn a hidden password, and to scramble each other’s notes.",
        designers="Looney Labs",
        playing_time="5–10 min",
        guide=Path(__file__).with_name("guide.md"),
        lesson=Path(__file__).with_name("lesson.txt"),
        shelf=3,
        phrases=("I’m in.", "Access denied.", "Hands off my code!"),
    ),
    options=(
        players_option(rules.PLAYERS, rules.PLAYERS),
        Number("locks", "Locks", default=3, least=3, most=rules.MOST_LOCKS),
        Number("colors", "Colours", default=4, least=4, most=rules.MOST_COLOURS),
        max_turns_option(200),
        house_flag(
            "null_peek",
            "A useless Peek is wild",
            "Once you have seen every code, a Peek die pays for any action.",
            default=True,
        ),
        house_flag(
            "null_swap",
            "An early Swap is wild",
            "While nobody has seen a code, a Swap die pays for any action.",
            default=False,
        ),
        house_flag(
            "peek_again",
            "Second looks",
            "You may peek at a code that you have seen.",
            default=True,
        ),
    ),
    settings=(MEMORY_AID,),
    modes=(
        Mode("Standard", "3 locks and 4 colours.", fixed={"locks": "3", "colors": "4"}),
        Mode("Expert Level", "6 locks and 8 colours.", fixed={"locks": "6", "colors": "8"}),
        Mode("Custom", "More locks or more colours make it harder."),
    ),
    warnings={"guess": "If one key is wrong, you lose."},
    rules=rules.RULES,
    notation=notation.NOTATION,
    judge=notation.judge,
    presentation=Presentation(
        board=view.board,
        board_type=view.BlackIceBoard,
        cue_type=descriptions.BlackIceCue,
        tell=descriptions.tell,
        move_in_words=descriptions.move_in_words,
        prompt=descriptions.prompt,
        ending=descriptions.ending,
        draw=terminal.draw,
    ),
    resample=resampling.resample,
    reveals=lambda move: parts(move)[0] in (rules.Step.PEEK, rules.Step.RESET),
    moves_are_public=True,
    canonical_fields=rules.canonical_fields,
    information_state=information_state,
)

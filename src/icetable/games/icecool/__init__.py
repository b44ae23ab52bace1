"""ICECOOL2, a game by Brian Gomez, from Brain Games."""

from pathlib import Path

from icetable.core.game import About, Game, Practice, Presentation
from icetable.core.options import Document, Flag, Number, house_flag, house_number, players_option
from icetable.core.rules.plain_rules import PlainRules
from icetable.games.icecool import chance, measures, notation, practice, resampling
from icetable.games.icecool.board import bundled, load_board, parse_board
from icetable.games.icecool.physics import PENGUINS
from icetable.games.icecool.referee import legal_moves, position, refusals, rules
from icetable.games.icecool.referee.steps import Announce, MoveFish, Skate
from icetable.games.icecool.view import descriptions, seat_view, terminal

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
        house_number(
            "opening_tries",
            "Tries at an opening flick",
            "For a Runner who fails to leave the red circle.",
            default=position.MOST_TRIES,
            least=1,
            most=position.MOST_TRIES,
        ),
        house_flag(
            "any_touch",
            "Any touch is a catch",
            "Without this, only the Catcher's own flick can catch.",
            default=True,
        ),
        house_flag(
            "out_counts",
            "A flick that flies out counts",
            "Without this, it wins no fish, catch or task.",
            default=True,
        ),
    ),
    canonical_fields=position.canonical_fields,
    rules=PlainRules(
        set_up=rules.set_up,
        legal=legal_moves.legal,
        apply=rules.apply,
        score=position.score,
        weight=chance.weight,
        sample=chance.sample,
        redraw=chance.redraw,
        is_open=legal_moves.is_open,
        is_private=legal_moves.is_private,
        encoding="icetable.games.icecool.encoding:ENCODING",
    ),
    notation=notation.NOTATION,
    judge=refusals.judge,
    presentation=Presentation(
        board=seat_view.board,
        board_type=seat_view.IceCoolBoard,
        cue_type=descriptions.IceCoolCue,
        tell=descriptions.tell,
        move_in_words=descriptions.move_in_words,
        prompt=descriptions.prompt,
        ending=descriptions.ending,
        draw=terminal.draw,
        brief_cue=descriptions.without_film,
    ),
    resample=resampling.resample,
    keeps_secrets=lambda options: not options["tournament"],
    measures=measures.MEASURES,
    is_near=refusals.is_near,
    reveals=lambda step: isinstance(step, Announce | MoveFish | Skate),
    practice=Practice(practice.IceCoolDrillQuestion, practice.IceCoolDrill, practice.answer),
)

"""All that a game of your own needs. `docs/your-game.md` is the tutorial.

This interface is provisional: unlike the rest of the public API, a later release may change it.
"""

from icetable.authoring.hidden import Hidden
from icetable.authoring.layout import Area, card, counter, die, piece, square
from icetable.authoring.text_game import text_game
from icetable.authoring.variant import variant
from icetable.compiled.bitset import has, only
from icetable.compiled.encoding import Encoding, UpTo, write_set
from icetable.compiled.jit import rule
from icetable.compiled.moves import Moves, move_of, offer, parts
from icetable.compiled.position import CHANCE, WIDE, Cube, Grid, Ints, Position
from icetable.compiled.rng import Stream, below
from icetable.compiled.squares import Squares, Symmetry
from icetable.compiled.turns import NOBODY, cut_short, finish, seat_after, seen_from
from icetable.core.game import About, Game, Measure
from icetable.core.notation import Notation, form, numbers
from icetable.core.options import Flag, Number, max_turns_option, players_option
from icetable.core.registry import register, unregister
from icetable.core.rules.compiled_rules import Rules
from icetable.core.text.words import seat_name

__all__ = [
    "CHANCE",
    "NOBODY",
    "WIDE",
    "About",
    "Area",
    "Cube",
    "Encoding",
    "Flag",
    "Game",
    "Grid",
    "Hidden",
    "Ints",
    "Measure",
    "Moves",
    "Notation",
    "Number",
    "Position",
    "Rules",
    "Squares",
    "Stream",
    "Symmetry",
    "UpTo",
    "below",
    "card",
    "counter",
    "cut_short",
    "die",
    "finish",
    "form",
    "has",
    "max_turns_option",
    "move_of",
    "numbers",
    "offer",
    "only",
    "parts",
    "piece",
    "players_option",
    "register",
    "rule",
    "seat_after",
    "seat_name",
    "seen_from",
    "square",
    "text_game",
    "unregister",
    "variant",
    "write_set",
]

"""The lobby's cards and forms, made from each game's description and schema."""

from functools import cache
from typing import Any

from markdown_it import MarkdownIt

from icetable.bots.levels import SIMULATIONS
from icetable.core.game import Game, game_names, load_game
from icetable.core.options import Flag, Number, Option, Sides, resolve
from icetable.server.protocol import (
    Control,
    FlagControl,
    FormField,
    GameCard,
    Lobby,
    NumberControl,
    SidesControl,
)


@cache
def lobby() -> Lobby:
    games = sorted(map(load_game, game_names()), key=lambda game: game.about.shelf)
    return Lobby(games=list(map(card, games)), bots=list(SIMULATIONS))


def card(game: Game[Any]) -> GameCard:
    about, options = game.about, game.options[1:]
    defaults = resolve(game.options, {"players": game.seats[-1]})
    return GameCard(
        name=game.name,
        title=about.title,
        pitch=about.pitch,
        designers=about.designers,
        playing_time=about.playing_time,
        least_players=game.seats[0],
        most_players=game.seats[-1],
        guide=MarkdownIt("js-default").render(about.guide.read_text(encoding="utf-8")),
        fields=[field(option, defaults[option.key]) for option in options],
    )


def field(option: Option[Any], default: object) -> FormField:
    return FormField(
        key=option.key,
        label=option.label,
        help=option.help,
        default=option.write(default),
        control=control(option),
    )


def control(option: Option[Any]) -> Control:
    match option:
        case Number():
            return NumberControl(least=option.least, most=option.most, bots_only=option.cap)
        case Flag():
            return FlagControl()
        case Sides():
            return SidesControl(choices=dict(option.choices))
    raise TypeError(f"the form has no control for a {type(option).__name__}")

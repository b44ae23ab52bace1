"""The lobby's cards and forms, made from each game's description and schema."""

from dataclasses import asdict
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from icetable.bots.ladder import LADDER, LEVELS, ratings_for
from icetable.core.game import AnyGame
from icetable.core.options import Document, Flag, Number, Option, Sides, Tallies, Values
from icetable.core.registry import game_names, load_game
from icetable.core.text.words import kind_of
from icetable.server.http.schema import (
    Control,
    DocumentControl,
    FlagControl,
    FormField,
    FormMode,
    GameCard,
    Level,
    NumberControl,
    SidesControl,
    TalliesControl,
)
from icetable.table.phrases import phrases_of
from icetable.table.seat import name_for_bot


@cache
def cards() -> list[GameCard]:
    games = sorted(map(load_game, game_names()), key=lambda game: game.about.shelf)
    return list(map(card, games))


def card(game: AnyGame) -> GameCard:
    about, options = game.about, (*game.options[1:], *game.settings)
    usual, among_people = (game.resolve_table({"players": game.seats[-1]}, bots) for bots in (1, 0))
    return GameCard(
        name=game.name,
        art=(game.base or game).name,
        title=about.title,
        pitch=about.pitch,
        designers=about.designers,
        playing_time=about.playing_time,
        least_players=game.seats[0],
        most_players=game.seats[-1],
        guide=guide_html(about.how_to_play),
        fields=[field(option, usual, among_people) for option in options],
        modes=[FormMode(**asdict(mode)) for mode in game.modes],
        has_practice=game.practice is not None,
        has_lesson=about.lesson is not None,
        has_rated_bots=bool(ratings_for(game.name)),
        phrases=phrases_of(game),
    )


def guide_html(markdown: str) -> str:
    """An image becomes a place for the page to draw the picture that it names."""

    def picture(_: object, tokens: list[Token], index: int, *__: object) -> str:
        name, words = escape(str(tokens[index].attrs["src"])), escape(tokens[index].content)
        return f'<span class="picture"><span data-picture="{name}"></span>{words}</span>'

    renderer = MarkdownIt("js-default")
    renderer.add_render_rule("image", picture)
    return str(renderer.render(markdown))


def field(option: Option, usual: Values, among_people: Values) -> FormField:
    return FormField(
        key=option.key,
        label=option.label,
        help=option.help,
        default=option.write(usual[option.key]),
        default_without_bots=option.write(among_people[option.key]),
        least_players=option.least_players,
        is_house_rule=option.is_house_rule,
        control=control(option),
    )


def control(option: Option) -> Control:
    match option:
        case Number():
            return NumberControl(least=option.least, most=option.most, bots_only=option.cap)
        case Flag():
            return FlagControl()
        case Sides():
            return SidesControl(choices=dict(option.choices))
        case Tallies():
            return TalliesControl(parts=dict(option.parts))
        case Document():
            return DocumentControl()
    raise TypeError(f"the form has no control for {kind_of(option)}")


def ladder() -> list[Level]:
    aliases = {level: name for name, level in LEVELS.items() if name not in LADDER}
    return [
        Level(bot=bot, name=name_for_bot(bot), alias=aliases.get(LEVELS[bot])) for bot in LADDER
    ]

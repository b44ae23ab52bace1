"""Our bots against the generic search, under each house rule.

`python -m benchmarks.strength.house_rules [GAME]`. With `--level hard`, it is the search behind
hints and reviews that plays.
"""

from dataclasses import replace
from statistics import fmean

from benchmarks.strength import matches
from icetable.core.options import Number, Option
from icetable.core.registry import load_game

MOST_GAMES = {"icedice": 40, "snowman": 20, "blackice": 40, "icepack": 20}


def other_values(rule: Option) -> list[object]:
    """The furthest from the rulebook's."""
    values = [rule.least, rule.most] if isinstance(rule, Number) else [not rule.default]
    return [value for value in values if value != rule.default]


def main() -> None:
    parser = matches.new_parser(__doc__, list(MOST_GAMES))
    parser.add_argument("--level", default="level7")
    parser.add_argument("--against", default="mcts:300")
    asked = parser.parse_args()
    matches.print_headings("Game", "House rule", *matches.RESULT_HEADINGS, "Mean CPU ms a move")
    for usual in matches.fixtures(parser, MOST_GAMES):
        rules = [option for option in load_game(usual.game).options if option.is_house_rule]
        for key, value in ((rule.key, each) for rule in rules for each in other_values(rule)):
            fixture = replace(usual, options={**usual.options, key: value})
            players = matches.bot(asked.level), matches.bot(asked.against)
            result = matches.Result([fixture.play(seed, *players) for seed in fixture.seeds])
            times = " v ".join(f"{1000 * fmean(player.seconds):.1f}" for player in players)
            matches.print_row(usual.title, f"{key}={value}", *result.cells, times)


if __name__ == "__main__":
    main()

"""The ladder of levels that every game has."""

import json
from functools import cache
from pathlib import Path
from typing import Final, TypeVar

T = TypeVar("T")

RANDOM: Final = "random"
EASY, MEDIUM, HARD = 2, 5, 8
LADDER: Final = tuple(f"level{level}" for level in range(1, HARD + 1))
LEVELS: Final = {
    RANDOM: 0,
    "easy": EASY,
    "medium": MEDIUM,
    "hard": HARD,
    **{name: level for level, name in enumerate(LADDER, 1)},
}
LEVEL_NAMES: Final = f"{RANDOM}, easy, medium, hard, {LADDER[0]} to {LADDER[-1]}"
CHARACTERS: Final = ("Lemming", "Puffin", "Hare", "Seal", "Fox", "Owl", "Orca", "Bear")
RATINGS_FILE: Final = Path(__file__).with_name("ratings.json")


def by_level(*settings: T) -> dict[int, T]:
    """A strategy's settings, from level 1 up."""
    return dict(zip(range(1, HARD + 1), settings, strict=True))


@cache
def ratings_for(game: str) -> tuple[int, ...]:
    """Of the levels from 1 up, for two players and on the Elo scale. Only our games have any."""
    return tuple(json.loads(RATINGS_FILE.read_text()).get(game, ()))

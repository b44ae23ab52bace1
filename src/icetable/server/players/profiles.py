"""A player's profile, for themselves or for someone else."""

from icetable.bots.ladder import ratings_for
from icetable.server.refusals import NotFound
from icetable.server.storage import players, profiles
from icetable.server.storage.store import Store
from icetable.server.views.profile import Finished, GameProfile, Profile, finished
from icetable.table.ratings import PROVISIONAL_DEVIATION

AFTER_ALL = 2**62  # a table's number


def profile_for(store: Store, reader: str, handle: str | None = None) -> Profile:
    """Someone else's shows only if they have chosen so, and never its tables or its friends."""
    row = store.read(players.by_handle, handle) if handle else store.read(players.by_id, reader)
    if row is None or not (row.is_public or row.id == reader):
        raise NotFound("public profile")
    player, is_own, games = row.id, row.id == reader, []
    for game, totals in store.read(profiles.totals, player).items():
        ratings = store.read(profiles.ratings, player, game)
        games.append(
            GameProfile(
                **totals,
                game=game,
                ratings=ratings,
                is_provisional=not ratings or ratings[-1]["deviation"] >= PROVISIONAL_DEVIATION,
                ladder=list(ratings_for(game)),
                bests=store.read(profiles.bests, player, game),
                rivals=store.read(profiles.rivals, player, game) if is_own else [],
                history=history(store, player, game) if is_own else [],
            )
        )
    return Profile(name=row.name, is_own=is_own, games=games)


def history(store: Store, player: str, game: str, before: int = AFTER_ALL) -> list[Finished]:
    tables = store.read(profiles.history, player, game, before)
    return [finished(table, player) for table in tables]

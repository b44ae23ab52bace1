"""How the present round will end, from a small network that looks at one Runner at a time.

It says what share of their fish that Runner will still win, and whether they will lose their ID.
"""

from collections.abc import Sequence
from math import dist, exp
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from icetable.bots.arrays import logistic
from icetable.bots.network import Network
from icetable.bots.strategies.icecool.distances import FLICKS_PER_DOOR, distances_on
from icetable.bots.strategies.icecool.flick_search import free_runners, place_of
from icetable.compiled.position import OVER
from icetable.compiled.turns import seat_after
from icetable.games.icecool.physics import Point
from icetable.games.icecool.referee.places import KITCHEN
from icetable.games.icecool.referee.position import Phase, Position

Array: TypeAlias = NDArray[np.float64]

FISH_LEFT, LOST_ID = range(2)  # the first features, and the two outputs
JUMP_MM = 200
TOUR_FLICKS = 3.0
A_FULL_HAND = 6  # cards
A_ROOM_MM = 300
WIDTH = 31  # features
USUAL_FLICKS = 5  # by each player, in a round that the cap does not end


class RoundForecast(NamedTuple):
    cards: Array
    """For each position and seat: the cards for fish and IDs that this round will still bring."""
    variance: Array
    """For each position: roughly the variance of those cards."""


def shares_for(rows: Array, network: Network) -> Array:
    """The network's two outputs, for any array of rows of `features`."""
    outputs = network(rows.reshape(-1, WIDTH).astype(np.float32))
    shares = logistic(outputs.astype(float)).reshape(*rows.shape[:-1], -1)
    shares[..., LOST_ID] = np.maximum(shares[..., LOST_ID], rows[..., LOST_ID])
    return shares


def round_forecast(
    positions: Sequence[Position], network: Network, is_steady: bool
) -> RoundForecast:
    rows = np.array([features(position, is_steady) for position in positions])
    shares = shares_for(rows, network)
    # The network knows no cap on flicks, so near one, less of what it expects is still to come.
    flicks_left = np.array([[(p.max_flicks - p.flicks) / p.players] for p in positions])
    too_late = np.clip(1 - flicks_left / USUAL_FLICKS, 0, 1)
    fish = shares[..., FISH_LEFT] * (1 - too_late)
    caught = shares[..., LOST_ID] - too_late * (shares[..., LOST_ID] - rows[..., LOST_ID])
    runners = rows[..., FISH_LEFT] * fish + 1 - caught
    catcher = 1 + caught.sum(1, keepdims=True)
    catchers = np.array([[position.catcher] for position in positions])
    players = positions[0].players
    order = (np.arange(players) - catchers) % players
    cards = np.take_along_axis(np.hstack([catcher, runners]), order, 1)
    # An ID that changes hands swings two cards.
    variance = (rows[..., FISH_LEFT] * fish * (1 - fish) + 4 * caught * (1 - caught)).mean(1)
    is_running = np.array([position.to_move != OVER for position in positions])
    return RoundForecast(cards * is_running[:, None], variance * is_running)


def features(position: Position, is_steady: bool) -> list[list[float]]:
    """A row for each Runner, from public facts alone. Steady players flick as the hard bot does."""
    distances = distances_on(position.board)
    runners = position.runners
    free = free_runners(position)
    catcher = position.places[position.catcher] or middle_of_the_kitchen(position)
    mover = (
        position.player if position.phase == Phase.AIMING else seat_after(position, position.player)
    )
    before_the_catcher = runners[runners.index(mover) :] if mover in runners else []
    places = {seat: place_of(position, seat) for seat in runners}
    tours = {
        seat: distances.tour(places[seat], position.fish[seat]) / TOUR_FLICKS for seat in runners
    }
    chases = {seat: distances.to_penguin(catcher, places[seat]) for seat in runners}
    rows = []
    for seat, place in places.items():
        fish, is_first = position.fish[seat], seat in before_the_catcher
        others = [other for other in runners if other != seat]
        targets = [chases[other] for other in others if other in free]
        chance = exp(-3 * max(distances.to_fish(place, fish) - FLICKS_PER_DOOR, 0))
        threat = exp(-2 * chases[seat]) * (seat in free)
        own = [
            len(fish),
            position.catches[seat] > 0,
            seat in free,
            len(set(fish)) == 1,
            tours[seat],
        ]
        timing = [is_first, seat == mover, mover == position.catcher, seat in position.openers]
        catch = [chases[seat], exp(-dist(catcher, place) / JUMP_MM), threat, threat * is_first]
        guard = [distances.room(catcher) == distances.room(place), distances.to_fish(catcher, fish)]
        rivals = [
            len(targets),
            sum(targets) / TOUR_FLICKS,
            exp(-2 * min(targets)) if targets else 0,
            min((tours[other] for other in others), default=1),
        ]
        line = [
            distances.opening(catcher, place),
            dist(catcher, place) / A_ROOM_MM,
            distances.to_fish(place, fish),
            sum(door in distances.exits(place) for door in set(fish)),
        ]
        hands = [min(len(position.face_down[s]) / A_FULL_HAND, 1) for s in (seat, position.catcher)]
        size = [position.players == 2, position.players == 4, is_steady, not is_steady]
        rows.append(
            [
                *own,
                chance,
                chance * is_first,
                *timing,
                *catch,
                *guard,
                *rivals,
                *line,
                *hands,
                *size,
            ]
        )
    return rows


def middle_of_the_kitchen(position: Position) -> Point:
    kitchen = position.board.rooms[KITCHEN]
    return (kitchen.x0 + kitchen.x1) // 2, (kitchen.y0 + kitchen.y1) // 2

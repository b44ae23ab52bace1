"""For each game, a check that a step has made no piece and lost none. A new game needs one."""

from collections import Counter

from icetable.games.icecool.physics import can_stand
from icetable.games.icecool.referee.position import DECK, ONE_POINT


def icedice(before, after):
    for colour, on_counter in enumerate(after.counter):
        for size in range(3):
            piece = colour * 3 + size
            counts = [after.bank[piece], *(vault[piece] for vault in after.vaults)]
            assert min(counts) >= 0
            assert sum(counts) + (on_counter == size) == after.players


def snowman(before, after):
    tiles = list(zip(after.tile_suits, after.tile_values, strict=True))[: after.laid]
    assert len(set(tiles)) == after.laid
    assert min(after.coins) >= 0
    assert sum(before.coins) - sum(after.coins) in (0, 1)
    assert min(map(min, after.heights)) >= 0
    melted = sum(map(sum, before.heights)) - sum(map(sum, after.heights))
    assert melted in ((0, -3) if before.turn == 0 else (0, 1))


def blackice(before, after):
    for colour in range(after.colours):
        assert after.bag[colour] >= 0
        assert after.bag[colour] + after.codes.count(colour) + (after.old_code == colour) == 3
        assert all(keys.count(colour) <= 3 for keys in after.keys)
    assert sorted(after.lock_ids) == list(range(6))


def icepack(before, after):
    assert sorted(after.die_ids) == list(range(15))
    if after.dealt == 12:
        assert sorted(filter(None, after.colours)) == ([1, 2] if after.players == 2 else [])
        assert set(after.values[:12]) <= set(range(1, 7))
    if before.dealt == 12:
        colours = [dict(zip(each.die_ids, each.colours, strict=True)) for each in (before, after)]
        assert colours[0] == colours[1]
    assert min(after.changes) >= 0


def icecool(before, after):
    held = Counter(card for seat in range(after.players) for card in after.cards(seat))
    del held[ONE_POINT]
    assert held + Counter(after.deck) == Counter({} if after.tournament else DECK)
    for seat, place in enumerate(after.places):
        assert place is None or can_stand(after.board, place, after.others(seat))
        if before.round == after.round:
            drawn = [len(t.cards(seat)) + t.owed_cards.count(seat) for t in (before, after)]
            assert 0 <= len(before.fish[seat]) - len(after.fish[seat]) <= drawn[1] - drawn[0]

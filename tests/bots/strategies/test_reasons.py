"""Each sentence of each reason, against the rules. A sentence with no check here fails."""

import re
from math import dist
from statistics import fmean

import pytest

import icetable
from icetable.bots.strategies.registry import strategy_for
from icetable.core.seeds import new_rng
from icetable.core.text.messages import Reader
from icetable.games.blackice.notation import COLOUR_NAMES
from icetable.games.icecool.referee.places import room_of
from icetable.games.icecool.referee.rules import verdict_on
from icetable.games.snowman.rules import Phase, survivors
from tests.support import moves, play, rigged
from tests.support.games import icecool

BY_NUMBER = Reader([f"P{seat}" for seat in range(4)])
PERCENT = r"(?:under |over )?(\d+)%"
PATTERNS = ["a row of a kind", "a row in order", "a diagonal of a kind", "a diagonal in order"]
PATTERNS += ["two rows of all six values", "two rows of a kind"]


def after(state, *steps):
    return play(state.copy(), ";".join(steps))


def decisions(game, seed, level="easy", **options):
    match, bot = icetable.Match(game, seed, **options), icetable.new_bot(level, seed)
    while match.state.to_move is not None:
        yield match.state.copy()
        match.play(bot.choose(match.state))


def assert_true(claims_of, cases):
    """Every sentence is a known claim that holds, and nearly every claim is met with."""
    met = set()
    for state, move in cases:
        reason = strategy_for(state.game.name).reason(state, state.read(move), new_rng(0))
        assert not re.search(r"\byou|Seat", reason.render(BY_NUMBER), re.IGNORECASE)
        claims = claims_of(state, move, state.to_move)
        for sentence in re.findall(r"(.+?)\.(?: |$)", reason.render(BY_NUMBER)):
            [(claim, found)] = [(c, m) for c in claims if (m := re.fullmatch(c, sentence))]
            parts = (int(part) if part and part.isdigit() else part for part in found.groups())
            assert claims[claim](*parts), (sentence, move, state.history)
            met.add(claim)
    assert len(met) >= 0.75 * len(claims), set(claims) - met


def every_move(states, stride=1):
    return [(state, move) for state in states for move in state.legal_moves()[::stride]]


def is_percent(said, chance):
    return abs(said - 100 * chance) < 1


def icedice_claims(state, move, seat):
    then, before = after(state, move), state.position()
    kept = after(then, "stop") if then.to_move == seat else then
    if move == "roll":
        kept = after(state, "stop")
    on_counter = sum(size >= 0 for size in before.counter)

    def rolls():
        return [after(state, "roll", outcome) for outcome in after(state, "roll").legal_moves()]

    def busts(said):
        ended = (each.to_move is None or each.position().turn != before.turn for each in rolls())
        return is_percent(said, fmean(ended))

    def wins(state):
        if state.to_move != seat:
            return state.winners == (seat,)
        return any(wins(after(state, each)) for each in state.legal_moves() if each != "roll")

    def is_stake(count, what):
        return count == (kept.scores[seat] - state.scores[seat] if "tree" in what else on_counter)

    def mates(colour):
        """How many other sizes the tree has that this copy belongs to."""
        [number] = [c for c in range(5) if then.position().counter[c] != before.counter[c]]
        owned = before.vaults[seat][3 * number : 3 * number + 3]
        return colour in move and sum(n > owned[then.position().counter[number]] for n in owned)

    bust, stake = f"A roll is {PERCENT} to bust", r"(\d) (new trees?|pieces?)"
    is_draw = kept.to_move is None and not kept.winners
    return {
        r"Stopping wins the game|The \w+ \w+, and a stop, wins": lambda: kept.winners == (seat,),
        r"The \w+ \w+ wins the game": lambda: then.winners == (seat,),
        "Stopping ends the game in a draw": lambda: is_draw,
        "Stopping passes the dice on.*|A roll cannot bust.*": lambda: not on_counter,
        f"{bust}, and stopping keeps {stake}": lambda p, *s: busts(p) and is_stake(*s),
        f"Rolling on is {PERCENT} to bust, with {stake} at stake": lambda p, *s: (
            busts(p) and is_stake(*s)
        ),
        f"{bust}, though stopping wins the game": lambda p: busts(p) and kept.winners == (seat,),
        f"{bust}, but stopping ends the game in a draw": lambda p: busts(p) and is_draw,
        f"{bust}, but a fifth colour.*": lambda p: busts(p) and on_counter == 4,
        f"This roll is {PERCENT} to win, and {PERCENT} to bust": lambda win, p: (
            busts(p) and is_percent(win, fmean(map(wins, rolls())))
        ),
        r"The \w+ \w+ makes a rainbow.*": lambda: (
            on_counter == 4 and then.position().player == seat
        ),
        r"The \w+ \w+ would finish a \w+ tree": lambda: kept.scores[seat] > state.scores[seat],
        r"The \w+ \w+ would leave a (\w+) tree one piece short": lambda hue: mates(hue) == 1,
        r"The \w+ \w+ would start a new (\w+) tree": lambda hue: mates(hue) == 0,
        r"Stealing it breaks one of P(\d)'s trees": lambda p: then.scores[p] < state.scores[p],
    }


@pytest.mark.slow
def test_icedices_reasons_are_true():
    tables = [{"players": 2 + seed % 2, "trees": 1 + seed % 3} for seed in range(6)]
    tables += [{"max_turns": 3}] * 3
    states = [s for n, table in enumerate(tables) for s in decisions("icedice", n, **table)]
    assert_true(icedice_claims, every_move(states))


def turn_of(state, seat):
    def give_the_turn(position):
        position.phase, position.player, position.to_move = Phase.MOVING, seat, seat
        position.fields = [-1] * 4

    return rigged(state.copy(), give_the_turn)


def access(state, seat):
    """For each tile that a seat's rivals could move to now: 2 for free, and 1 for a coin."""
    tiles = {}
    for rival in set(range(state.players)) - {seat}:
        turn = turn_of(state, rival)
        for move in moves(turn, "move"):
            is_free = after(turn, move).position().coins == turn.position().coins
            tiles[move[-2:]] = max(tiles.get(move[-2:], 0), 1 + is_free)
    return tiles


def snowman_claims(state, move, seat):
    then, before = after(state, move), state.position()
    coins, paid = then.position().coins[seat], before.coins[seat] - then.position().coins[seat]

    def threats(*left_out):
        tiles = {melt.split()[1][:2] for melt in moves(turn_of(then, seat), "melt")}
        return [access(then, seat).get(tile, 0) for tile in tiles - set(left_out)]

    def goes(threat, fights=False):
        return lambda goal, price=None: (
            move.endswith(goal)
            and price in (None, "a coin" if paid else "free")
            and access(then, seat).get(goal, 0) == threat
            and bool(moves(then, "attack")) == fights
        )

    def threatens(goal):
        turn = turn_of(then, seat)
        landings = (after(turn, each) for each in moves(turn, f"move {goal}"))
        return any(moves(s, "attack") and s.position().coins[seat] == coins for s in landings)

    def standing(state, seat):
        return sum(height > 0 for height in state.position().heights[seat])

    def is_loss(loss, asked):
        melts_away = standing(after(asked, "refuse"), asked.to_move) < standing(
            asked, asked.to_move
        )
        return melts_away == (loss == "the snowman")

    walk = r"(\w\d) for (free|a coin)"
    return {
        "It melts the last rival snowman, and wins": lambda: then.winners == (seat,),
        # test_snowman.py proves such wins by brute force.
        "It leads to a win against any defence": lambda: survivors(before).bit_count() == 2,
        "It ends the game in a draw": lambda: then.to_move is None and not then.winners,
        f"It starts a fight on {walk}, where nobody can hit back": goes(0, fights=True),
        f"It starts a fight on {walk}, and hitting back costs a coin": goes(1, fights=True),
        f"It starts a fight on {walk}": goes(2, fights=True),
        f"It gets away to {walk}, where no rival can land": goes(0),
        f"It gets away to {walk}, where a rival must pay to land": goes(1),
        r"It waits on (\w\d), out of reach": goes(0),
        r"It waits on (\w\d), out of free reach": goes(1),
        f"It goes to {walk}, which did best in the search": goes(2),
        r"From (\w\d) it threatens to start a fight for free": threatens,
        r"After (\d) turns with no fight.*": lambda n: before.idle[seat] == n,
        "Melting costs a size, but no coin": lambda: (
            not paid and then.scores[seat] == state.scores[seat] - 1
        ),
        r"P(\d) must pay a coin or lose (.*)": lambda p, loss: (
            then.to_move == p and is_loss(loss, then)
        ),
        r"It melts P(\d)'s last snowman": lambda p: then.scores[p] == 0 < state.scores[p],
        r"It melts that snowman away, and P(\d) .*": lambda p: (
            standing(then, p) < standing(state, p)
        ),
        r"It melts a size for certain, and leaves P(\d) a height of (\d+) in all": lambda p, left: (
            then.scores[p] == left == state.scores[p] - 1
        ),
        r"\w+ing \w+ (.*), \w+ leaves P(\d) (\d+) coins?": lambda loss, *rest: (
            is_loss(loss, state) and rest == (seat, coins)
        ),
        r"The field keeps rivals off (\w\d) for a round": lambda tile: move == f"field {tile}",
        r"No rival can reach P\d's .*": lambda: max(threats(move[-2:])) == 0,
        r"A rival must pay to reach P\d's .*": lambda: max(threats(move[-2:])) == 1,
        "The coin looks worth more than a field here": lambda: not paid,
        r"A field covers one tile, and (\d) of .*": lambda count: threats().count(2) == count,
    }


@pytest.mark.slow
def test_snowman_meltdowns_reasons_are_true():
    two, three = list(decisions("snowman", 0)), list(decisions("snowman", 1, players=3))
    capped = list(decisions("snowman", 2, max_turns=2))
    assert_true(snowman_claims, every_move([*two[::2], *three[::5], two[-1], capped[-1]], 3))


def blackice_claims(state, move, seat):
    then, position, rival = after(state, move), state.position(), 1 - seat
    locks = [int(word) for word in move.split() if word.isdigit()]

    def has_seen(who, lock):
        return position.peeked[who] >> (lock - 1) & 1

    def fits(position, who):
        pairs = zip(position.keys[who][: position.locks], position.codes, strict=False)
        return sum(key == code for key, code in pairs)

    def gain(who):
        return fits(then.position(), who) - fits(position, who)

    def hides(lock, colour, position=position):
        return COLOUR_NAMES[position.codes[lock - 1]] == colour

    def odds(said, tells, holds):
        """test_blackice.py has the odds that go by caps, and those after a reset."""
        if tells:
            return position.peeked[rival] and max(position.keys[rival]) >= 0
        if any(step.startswith("reset") for step in state.history):
            return 0 <= said <= 100  # a redraw ignores what resets showed
        rules, rng = state.game.rules, new_rng(0)
        worlds = (rules.position_in(rules.redrawn(state.stored, seat, rng)) for _ in range(150))
        return abs(said / 100 - fmean(map(holds, worlds))) < 0.17

    chance, all_fit = rf"{PERCENT}(, going by P\d's caps)?", fits(position, seat) == 3
    return {
        r"P(\d) has seen lock (\d)(?: already)?, .*": has_seen,
        rf"P(\d) has not seen lock (\d), whose .* of {chance}": lambda p, n, odds, _: (
            p == seat and not has_seen(p, n) and odds >= 25
        ),
        r"Lock (\d) looks \w+ by P(\d)'s caps.*": lambda n, p: p == rival and has_seen(p, n),
        rf"The chance that lock (\d) hides (\w+) is {chance}": lambda n, colour, *said: odds(
            *said, lambda world: hides(n, colour, world)
        ),
        r"P(\d) saw that lock (\d) (hides|does not hide) (\w+)": lambda p, n, verb, colour: (
            p == seat and has_seen(p, n) and hides(n, colour) == (verb == "hides")
        ),
        r"A bluff, as P(\d) has not seen lock (\d)": lambda p, n: (
            (p, has_seen(p, n), has_seen(seat, n)) == (rival, False, True)
            and then.position().keys[seat][n - 1] != position.codes[n - 1]
        ),
        r"P(\d)'s key (\d) fits, .*": lambda p, n: position.keys[p][n - 1] == position.codes[n - 1],
        r"Lock (\d) gets a new code, which nobody knows": lambda n: move.startswith(f"reset {n}"),
        r"More of P(\d)'s keys will fit": lambda p: gain(p) > 0,
        r"Fewer of P(\d)'s keys will fit": lambda p: gain(p) < 0,
        r"(?:More|Fewer) of P\d's keys should fit": lambda: (
            not all(has_seen(seat, n) for n in locks)
        ),
        r"It moves a code that P(\d) has seen": lambda p: any(has_seen(p, n) for n in locks),
        "Nobody has seen these.*": lambda: not any(has_seen(p, n) for p in (0, 1) for n in locks),
        "It rearranges things for what comes next": lambda: move.startswith("swap"),
        "Every key is sure to fit": lambda: all_fit,
        "A key is sure to be wrong.*": lambda: not all_fit,
        f"The chance that every key fits is {chance}": lambda *said: odds(
            *said, lambda world: fits(world, seat) == 3
        ),
        r"P(\d) has seen (\d) of the 3 codes": lambda p, n: position.peeked[p].bit_count() == n,
        r"P\d cannot guess until .*": lambda: "guess" not in state.legal_moves(),
        "A guess would be a gamble": lambda: position.peeked[seat] != 0b111,
    }


@pytest.mark.slow
def test_black_ices_reasons_are_true():
    states = [state for seed in range(4) for state in decisions("blackice", seed)]
    last_moves = [(state, move) for state in states for move in state.legal_moves()[-2:]]
    assert_true(blackice_claims, every_move(states[::2], 7) + last_moves)


def icepack_claims(state, move, seat):
    then = after(state, move)
    endings = [after(then, mark) for mark in then.legal_moves()] if then.to_move == seat else [then]
    before, cost = state.position(), 3 * (" as " in move)

    def keep(holds):
        """The sentences of one reason must all hold of one way to end the turn."""
        endings[:] = filter(holds, endings)
        return endings

    def scores(points, pattern=None, rival=None, bonus=None):
        marks = list(before.marks[seat])
        if pattern:
            marks[PATTERNS.index(pattern)] += 1
        return keep(
            lambda end: (
                end.scores[seat] - state.scores[seat] + cost == points
                and end.position().marks[seat] == marks
                and (not bonus or end.scores[rival] - state.scores[rival] == bonus)
            )
        )

    def odds(ending, mark):
        def allows(rolled):
            drops = (after(rolled, drop) for drop in rolled.legal_moves() if " as " not in drop)
            return any(moves(dropped, mark) for dropped in drops)

        return sum(odds * allows(after(ending, roll)) for roll, odds in ending.chances().items())

    return {
        r"(?:It|The change) scores (\d+) for ([\w ]+)(?:, but gives P(\d) (\d) points)?": scores,
        "(?:It|The change) scores nothing now": lambda: scores(0),
        r"Any mark would give P(\d) (\d) points": lambda p, bonus: all(
            after(state, mark).scores[p] == state.scores[p] + bonus for mark in moves(state, "mark")
        ),
        "That ends the game": lambda: keep(lambda end: end.to_move is None),
        "That reaches the goal": lambda: keep(lambda end: "goal" in str(end.ending)),
        rf"P(\d)'s chance to score next, without a change, is {PERCENT}": lambda p, said: keep(
            lambda end: p != seat and is_percent(said, odds(end, "mark"))
        ),
        f"The chance of (.*) next turn is {PERCENT}": lambda pattern, said: keep(
            lambda end: is_percent(said, odds(end, f"mark {PATTERNS.index(pattern) + 1}"))
        ),
        "No roll scores next turn.*": lambda: keep(lambda end: not odds(end, "mark")),
    }


@pytest.mark.slow
def test_ice_packs_reasons_are_true():
    tables = [{"turns": 8}, {"players": 2, "turns": 8}, {"goals": "1-0-0"}]
    states = [s for n, table in enumerate(tables) for s in decisions("icepack", n, **table)]
    ends = [(state, state.legal_moves()[end]) for state in states for end in (0, -1)]
    assert_true(icepack_claims, ends)


def icecool_claims(state, move, seat):
    then, position = after(state, move), state.position()
    board = position.board

    def in_trials(count, holds):
        if not move.startswith("flick"):
            return move.startswith(("line", "task"))  # the flick that is meant is not named
        landings = (then.sample(new_rng(n)) for n in range(60))
        return abs(count / 50 - fmean(holds(each) for each in landings)) < 0.3

    def room_after(landed):
        return board.rooms[room_of(board, dict(landed.rests).get(seat) or position.penguin)].name

    def waits(cm):
        doors = ((door.x, door.y) for door in board.doors if door.fish)
        return cm == round(min(dist(then.position().places[seat], door) for door in doors) / 10)

    flick, trials = "(?:It|A good flick(?: from the line)?)", r"in (\d+) of 50 trials"
    still_score = then.scores == state.scores
    return {
        f"{flick} wins a fish {trials}": lambda n: in_trials(
            n, lambda each: any(prize.seat == seat for prize in verdict_on(position, each).fish)
        ),
        rf"{flick} catches P(\d) {trials}": lambda p, n: in_trials(
            n, lambda each: p in verdict_on(position, each).caught
        ),
        f"{flick} does the task {trials}": lambda n: in_trials(
            n, lambda each: verdict_on(position, each).did_task
        ),
        f"{flick} ends in the (.*) {trials}": lambda room, n: in_trials(
            n, lambda each: room_after(each) == room
        ),
        "That is nearer a Runner": lambda: seat == position.catcher,
        "That is (?:better for a fish|safer from the Catcher)": lambda: seat != position.catcher,
        "A miss costs nothing": lambda: then.position().face_down == position.face_down,
        r"The Catcher waits (\d+) cm from the fish on .*": waits,
        r"P(\d) flicks again, and the two 1s still score": lambda p: (
            then.to_move == p == seat and then.is_open and still_score
        ),
        r"(?:The fish goes to .*|It shortens P\d's way.*), and the two 2s still score": lambda: (
            still_score
        ),
        r"It gives P(\d) further to go, and the two 2s .*": lambda p: p != seat and still_score,
        r"P(\d)'s 1s stay face down.*": lambda p: p == seat and moves(state, "skate"),
        r"P(\d)'s cards stay face down, for later": lambda p: then.position().face_down[p],
    }


@pytest.mark.slow
def test_icecools_reasons_are_true():
    bot = icetable.new_bot("medium", 0)
    states = list(decisions("icecool", 0, "medium", players=2))[:40]
    hands = [icecool.twin(hand, more="") for hand in icecool.HANDS]
    hands += [icecool.under_way([icecool.JUMP, icecool.TWO, icecool.TWO])]
    listed = [
        (s, move)
        for s in hands
        for move in sorted({*s.legal_moves()[::4], *moves(s, "task"), *moves(s, "end")})
    ]
    assert_true(icecool_claims, [(state, bot.choose(state)) for state in states] + listed)

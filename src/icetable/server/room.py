"""One table's authority: who may ask for what, and who is shown what. It knows no transport."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial

from icetable.analysis.hints import Hint, hint
from icetable.bots.levels import LEVELS
from icetable.core.clock import as_minutes
from icetable.core.errors import Error, IllegalMove
from icetable.core.record import write_record
from icetable.core.state import Resign, State
from icetable.server import comings, evening, limits
from icetable.server import protocol as wire
from icetable.server.chronicle import Chronicle
from icetable.server.dealer import Dealer
from icetable.server.forms import Setup
from icetable.server.header import Header
from icetable.server.lobby import phrases_of
from icetable.server.outlook import board_text, view_for
from icetable.server.scheduler import Pending, Scheduler
from icetable.server.store import SavedTable, Store
from icetable.server.timekeeper import Timekeeper
from icetable.server.tokens import hashed, new_table_id, new_token
from icetable.server.visitors import Visitor, Visitors


class Room:
    def __init__(
        self, saved: SavedTable, store: Store, scheduler: Scheduler, bots: Sequence[str] = LEVELS
    ) -> None:
        self.id, self._store, self._scheduler, self._bots = saved.id, store, scheduler, bots
        self.next_table = store.next_table(self.id)
        self.chronicle = Chronicle()
        self.visitors = Visitors(scheduler, self._show_all)
        self.dealer = Dealer(saved, store, scheduler, self._show_all)
        self._chatter: dict[str, limits.Allowance] = {}
        self._advice: tuple[int, wire.Advice] | None = None  # with the revision that it is for
        self._advising: Pending | None = None
        for seat in self.header.seats:
            self._expect_back(seat.holder)

    @property
    def header(self) -> Header:
        return self.dealer.header

    @property
    def state(self) -> State:
        return self.dealer.state

    @property
    def hides_board(self) -> bool:
        time = self.dealer.time
        return time is not None and time.hides_board and self.state.to_move is not None

    @property
    def record_ready(self) -> bool:
        """A record holds everything, so it waits for the end of a game that hides anything."""
        hides = self.hides_board or self.state.game.rules.has_secrets
        return self.state.to_move is None or not hides

    def record(self) -> str:
        if not self.record_ready:
            raise Error("the record would show what this game hides, so it is not ready yet")
        descriptions = {"date": self.header.day.isoformat()}
        if self.dealer.time:
            descriptions["clock"] = as_minutes(self.dealer.time.clock.limits.seconds)
        return write_record(self.state, self.header.names, descriptions)

    def join(
        self, token: str, send: Callable[[wire.Message], object], key: str | None = None
    ) -> Visitor:
        visitor, header, refusal = Visitor(hashed(token), send), self.header, ""
        try:
            header = comings.moved(header, visitor.holder, hashed(key)) if key else header
        except Error as error:
            refusal = str(error)
        if self.state.to_move is not None:
            header = comings.returned(header, visitor.holder)
        self.visitors.check_space(visitor.holder, header)
        try:
            if header != self.header:
                self.dealer.set_header(header)
        except Error as error:
            refusal = str(error)
        self.visitors.add(visitor)
        for page in self.visitors:
            self.show(page, refusal if page is visitor else "")
        return visitor

    def leave(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)
        self._expect_back(visitor.holder)
        self._show_all()

    def close(self) -> None:
        self.dealer.stop()
        self.visitors.close()
        if self._advising:
            self._advising.cancel()

    def handle(self, visitor: Visitor, request: wire.Request) -> None:
        try:
            if isinstance(request, wire.Ping):
                visitor.send(wire.Pong())
            elif isinstance(request, wire.Sit):
                self.dealer.set_header(comings.seated(self.header, visitor.holder, request.name))
            elif visitor.holder not in self.header.members:
                raise Error("you are watching, and only the players can do that")
            elif isinstance(request, wire.Move | wire.Undo | wire.AskHint):
                self.dealer.expect(request.revision)
                self._take_turn(visitor, request)
            else:
                self._arrange(visitor, request)
        except Error as error:
            self.show(visitor, refusal=str(error))

    def show(self, visitor: Visitor, refusal: str = "") -> None:
        """The one place where anything about a game leaves the server."""
        dealer, header, state = self.dealer, self.header, self.state
        own, held = header.seats_of(visitor.holder), self._held(visitor)
        since = min(visitor.steps_sent, state.steps) if held == visitor.held else 0
        is_to_move = state.to_move in held and not dealer.is_halted
        view = view_for(state, held, self.hides_board)
        advised_at, advice = self._advice or (None, None)
        visitor.held, visitor.steps_sent = held, state.steps
        visitor.send(
            wire.Update(
                revision=dealer.revision,
                seats=self.visitors.faces(header),
                own=own,
                held=held,
                hosts=visitor.holder == header.host,
                watching=self.visitors.watching(header),
                pace=dealer.pace,
                settings=header.settings,
                clock=dealer.time.face(state) if dealer.time else None,
                bests=dealer.bests,
                tally=evening.tally(header, state),
                games=header.games_before + (view["to_move"] is None),
                next_table=self.next_table,
                view=view,
                text=board_text(state.game, view),
                moves=state.legal_moves() if is_to_move else [],
                may_undo=dealer.retreat is not None and dealer.retreat.seat in held,
                hint=advice if is_to_move and advised_at == dealer.revision else None,
                since=since,
                events=self.chronicle.sightings(state, held, since),
                record_ready=self.record_ready,
                refusal=refusal or dealer.trouble or dealer.remark,
            )
        )

    def _show_all(self) -> None:
        self.chronicle.forget_from(self.state.steps)  # after an undo
        for visitor in self.visitors:
            self.show(visitor)

    def _held(self, visitor: Visitor) -> list[int]:
        return [seat for seat in self.header.seats_of(visitor.holder) if seat in self.header.people]

    def _expect_back(self, holder: str | None) -> None:
        if holder and self.header.company > 1 and self.header.seats_of(holder):
            self.visitors.wait_for(holder)

    def _take_turn(self, visitor: Visitor, request: wire.Move | wire.Undo | wire.AskHint) -> None:
        held, retreat, seat = self._held(visitor), self.dealer.retreat, self.state.to_move
        if isinstance(request, wire.Undo):
            if retreat is None or retreat.seat not in held:
                raise IllegalMove("undo stops at a roll, a flick, a secret and another's move")
            self.dealer.take_back(retreat.steps)
        elif seat is None or seat not in held:
            raise IllegalMove("it is not your move")
        elif isinstance(request, wire.Move):
            self.dealer.play(self.state.read_choice(request.move))
        else:
            self._ask_hint(seat)

    def _arrange(self, visitor: Visitor, request: wire.Request) -> None:
        seats = range(self.state.players)
        match request:
            case wire.ForSeat(seat=seat) | wire.AllowHints(seat=seat) if seat not in seats:
                raise Error("there is no such seat")
            case wire.ForSeat():
                deeds = {"resign": self._resign, "key": self._make_key, "bot": self._call_bot}
                deeds[request.type](visitor, request.seat)
            case wire.AllowHints():
                self._allow_hints(visitor, request.seat, request.allowed)
            case wire.Say():
                self._say(visitor, request.phrase)
            case wire.PlayAgain():
                self._play_again(visitor, request.setup)
            case wire.SetPace():
                self.dealer.set_pace(request.pace)
            case wire.Ready():
                self.dealer.set_clock(self._timekeeper(visitor).after_ready(self._held(visitor)))
            case wire.Pause():
                self.dealer.set_clock(self._timekeeper(visitor).after_pause(self.state))

    def _timekeeper(self, visitor: Visitor) -> Timekeeper:
        if self.dealer.time is None or not self._held(visitor):
            raise Error("only a player in a timed game can start or stop the clock")
        if self.header.is_gathering:
            raise Error("the game begins when every seat is taken")
        return self.dealer.time

    def _resign(self, visitor: Visitor, seat: int) -> None:
        if seat not in self._held(visitor):
            raise Error("that seat is not yours to resign")
        if self.state.to_move is None or self.header.is_gathering:
            raise Error("there is no game going on")
        if self.state.players > 2 and len(self.header.people) > 1:
            self.dealer.set_header(comings.replaced(self.header, seat, resigned=True))
        else:
            self.dealer.play(Resign(seat))

    def _make_key(self, visitor: Visitor, seat: int) -> None:
        if seat not in self.header.seats_of(visitor.holder):
            raise Error("that seat is not yours to move")
        if self.next_table:
            raise Error("join the next game first, and move your seat from there")
        key = new_token()
        self.dealer.set_header(self.header.with_seat(seat, key=hashed(key)))
        visitor.send(wire.SeatKey(seat=seat, key=key))

    def _call_bot(self, visitor: Visitor, seat: int) -> None:
        presence = self.visitors.presence(self.header.seats[seat])
        if self.state.to_move is None or presence not in ("open", "absent"):
            raise Error("a bot can take only an open seat, or that of someone who has gone")
        if presence == "open" and visitor.holder != self.header.host:
            raise Error("only the host can give an open seat to a bot")
        self.dealer.set_header(comings.replaced(self.header, seat))

    def _allow_hints(self, visitor: Visitor, seat: int, allowed: bool) -> None:
        if visitor.holder != self.header.host:
            raise Error("only the host decides who gets hints")
        player = self.header.seats[seat].player.model_copy(update={"hints": allowed})
        self.dealer.set_header(self.header.with_seat(seat, player=player))

    def _ask_hint(self, seat: int) -> None:
        revision = self.dealer.revision
        if not self.header.may_hint(seat):
            raise Error("among people, the host decides who gets hints")
        if self._advice and self._advice[0] == revision:
            self._show_all()
            return
        if self._advising:
            self._advising.cancel()
        work, then = partial(hint, self.state), partial(self._advise, seat, revision)
        self._advising = self._scheduler.in_background(self.id, work, then)

    def _advise(self, seat: int, revision: int, outcome: Future[Hint]) -> None:
        if revision != self.dealer.revision:
            return
        try:
            given, taken = outcome.result(), self.header.seats[seat].hints_taken
            self.dealer.set_header(self.header.with_seat(seat, hints_taken=taken + 1))
        except Error as error:
            refusal = str(error)
        else:
            advice = wire.Advice(move=given.move, reason=str(given.reason), odds=str(given.odds))
            self._advice, refusal = (revision, advice), ""
        for visitor in self.visitors:
            if seat in self._held(visitor):
                self.show(visitor, refusal)

    def _say(self, visitor: Visitor, phrase: str) -> None:
        own = self.header.seats_of(visitor.holder)
        if not own or phrase not in phrases_of(self.state.game):
            raise Error("a player can say one of the table's phrases, and nothing else")
        now = self._scheduler.now
        fresh = limits.Allowance(limits.PHRASES_AT_ONCE, limits.PHRASES_A_SECOND, now)
        self._chatter.setdefault(visitor.holder, fresh).spend("give the others a moment")
        player = self.state.position().player
        for page in self.visitors:
            page.send(wire.Said(seat=player if player in own else own[0], phrase=phrase))

    def _play_again(self, visitor: Visitor, setup: Setup | None) -> None:
        if self.state.to_move is not None:
            raise Error("finish this game first")
        self.next_table = self._store.next_table(self.id)
        if self.next_table:
            raise Error("the next game has already been set up")
        seats = enumerate(self.header.seats)
        present = [number for number, seat in seats if seat.holder in self.visitors]
        setup = setup or evening.rematch(self.header, self.dealer.pace)
        header = evening.next_header(
            self.header, self.state, setup, visitor.holder, self._bots, present
        )
        self._store.add_table(table := new_table_id(), header, follows=self.id)
        self.next_table = table
        self._show_all()

"""An open table: it passes its pages' requests to the table, and shows them each change."""

from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from icetable.analysis.hints import Hint, hint
from icetable.core.errors import Error
from icetable.server import limits
from icetable.server.jobs.scheduler import Lane, Pending
from icetable.server.sockets.chat import TableChat
from icetable.server.sockets.game_runner import GameRunner
from icetable.server.sockets.presence import Page, Presence
from icetable.server.sockets.protocol import (
    AskEarlier,
    AskHint,
    AskKey,
    Earlier,
    Ping,
    Pong,
    Request,
    Say,
    SeatKey,
)
from icetable.server.sockets.services import Services
from icetable.server.storage.credit import ratings_at, ratings_from
from icetable.server.tokens import hashed, new_token
from icetable.server.views.event_cache import RECENT_STEPS, EventCache
from icetable.server.views.frames import VisibleEvent
from icetable.server.views.table_view import (
    Audience,
    Snapshot,
    earlier_events,
    seat_rating,
    update_for,
)
from icetable.server.views.update import SeatRating
from icetable.table import hints, seat_changes, transitions, turns
from icetable.table.caller import Caller
from icetable.table.daily import check_may_see
from icetable.table.requests import PlayAgain
from icetable.table.results import SoloScore, category_of
from icetable.table.table import Table
from icetable.table.transitions import Change
from icetable.table.undo import undo_point

CLOSED = "this table has been closed"
CROWD = 8  # pages
CROWD_SECONDS = 1.0


class Room:
    def __init__(
        self, table: Table, events: EventCache, presence: Presence, services: Services
    ) -> None:
        self.id, self._events, self._presence, self._services = table.id, events, presence, services
        self._scheduler = scheduler = services.scheduler
        self.runner = GameRunner(table, services, self._changed)
        self.empty_since: float | None = scheduler.now()
        self._bests: dict[str, SoloScore] = {}
        self._ratings: list[SeatRating] = []
        self._chat = TableChat(services, partial(presence.pages_at, self.id))
        self._hint: Hint | None = None  # for this revision
        self._hint_job: Pending | None = None
        self._audience: Audience | None = None
        self._crowd_update: Pending | None = None
        self._load_figures()
        presence.subscribe(self.id, self._presence_changed)
        for holder in filter(None, table.config.members):
            presence.expect_back(holder)
        self.runner.submit(transitions.settle, lambda _: None)
        self.runner.run_for([])

    @property
    def table(self) -> Table:
        return self.runner.table

    @property
    def pages(self) -> list[Page]:
        return self._presence.pages_at(self.id)

    @property
    def audience(self) -> Audience:
        if self._audience is None:
            members = self.table.config.members
            self._audience = Audience(
                {
                    holder: self._presence.attendance(self.id, holder)
                    for holder in members
                    if holder
                },
                spectators=sum(page.holder not in members for page in self.pages),
            )
        return self._audience

    def close(self) -> None:
        """Nothing then refers back to the room, so it is freed at once."""
        self.runner.close()
        self._presence.unsubscribe(self.id)
        self._drop_hint()

    def join(self, page: Page, key: str | None = None) -> None:
        config, key = self.table.config, key and hashed(key)
        if config.is_closed:
            raise Error(CLOSED)
        check_may_see(config, page.holder)
        if sum(each.holder == page.holder for each in self.pages) >= limits.MOST_PAGES:
            raise limits.LimitReached(f"this table is open in {limits.MOST_PAGES} of your tabs")
        is_player = page.holder in config.members or (key and key in (s.key for s in config.seats))
        if not is_player and self.audience.spectators >= limits.MOST_SPECTATORS:
            raise limits.LimitReached(f"at most {limits.MOST_SPECTATORS} people can watch a table")
        self._services.usage.charge(page.visitor, work=len(self.pages))  # that may be told
        self._presence.add(page)
        self.empty_since = self._audience = None
        self.runner.run_for([each.visitor for each in self.pages])
        arrive = partial(transitions.arrive, holder=page.holder, key=key)
        self.runner.submit(arrive, partial(self._show_arrival, page))

    def leave(self, page: Page) -> None:
        if page.holder in self.table.config.members:
            self._presence.expect_back(page.holder)
        self._presence.remove(page)
        self.runner.submit(self._pause_if_deserted, lambda _: None)
        if not self.pages:
            self.empty_since = self._scheduler.now()
        self.runner.run_for([each.visitor for each in self.pages])
        self._presence_changed()

    def handle(self, page: Page, request: Request) -> None:
        self._services.usage.charge(page.visitor, work=len(self.pages))  # that it may be shown to
        try:
            match request:
                case Ping():
                    page.send(Pong(type="pong"))
                case Say():
                    self._chat.say(self.table, page, request.text, partial(self.refuse, page))
                case AskKey():
                    self._make_key(page, request.seat)
                case AskHint():
                    self._ask_hint(page, request.revision)
                case AskEarlier():
                    self._send_earlier(page, request.before)
                case _:
                    if isinstance(request, PlayAgain) and page.holder in self.table.config.members:
                        self._services.admit_new_table(page.holder, page.visitor)
                    caller = Caller(
                        page.holder,
                        self.audience.attendance,
                        self._services.bots.names,
                        self._services.bots.check,
                        self._scheduler.unix_time(),
                    )
                    asked = partial(transitions.handle, caller=caller, request=request)
                    self.runner.submit(asked, partial(self.refuse, page))
        except Error as error:
            self.refuse(page, error)

    def refuse(self, page: Page, refusal: Error | None) -> None:
        if refusal and page in self.pages:
            page.send(update_for(self._snapshot(), page, refusal))

    def _changed(self, before: Table) -> None:
        table = self.table
        if table.revision != before.revision:
            self._events.follow(table.state, table.last_event)
            self._drop_hint()
        if table.config.is_closed:
            for page in self.pages.copy():
                page.close(Error(CLOSED))
        if table.result is not before.result or table.config.seating != before.config.seating:
            self._load_figures()
        if table.config is not before.config or table.result is not before.result:
            self._audience = None
        if table is before or not table.differs_only_in_time(before):
            self._show_all()

    def _show_arrival(self, page: Page, refusal: Error | None) -> None:
        with suppress(Error):  # the game matters more
            self._chat.send_earlier(self.table, page)
        if len(self.pages) <= CROWD:
            self._show_all(page, refusal)
        elif page in self.pages:
            page.send(update_for(self._snapshot(), page, refusal))
            self._presence_changed()

    def _presence_changed(self) -> None:
        """A crowd is told now and then, or its arrival would cost the square of its size."""
        self._audience = None
        if len(self.pages) <= CROWD:
            self._show_all()
        elif self._crowd_update is None:
            self._crowd_update = self._scheduler.later(CROWD_SECONDS, self._show_crowd)

    def _show_crowd(self) -> None:
        self._crowd_update = None
        self._show_all()

    def _show_all(self, asker: Page | None = None, refusal: Error | None = None) -> None:
        if pages := self.pages:
            snapshot = self._snapshot()
            for page in pages:
                page.send(update_for(snapshot, page, refusal if page is asker else None))

    def _snapshot(self) -> Snapshot:
        table = self.table.at(self._scheduler.now()) if self.table.clock_runs else self.table
        return Snapshot(
            table=table,
            undo=undo_point(table),
            events=self._events,
            audience=self.audience,
            bests=self._bests,
            ratings=self._ratings,
            unix_time=self._scheduler.unix_time(),
            hint=self._hint,
            trouble=self.runner.trouble,
        )

    def _load_figures(self) -> None:
        config, store = self.table.config, self._services.store
        with suppress(Error):  # the game matters more
            if len(config.seats) == 1:
                self._bests = store.bests(category_of(config))
            if config.is_rated:
                now, left = store.read(ratings_at, config), store.read(ratings_from, self.id)
                self._ratings = [
                    seat_rating(*left.get(seat.holder or "", (rating, None)))
                    for seat, rating in zip(config.seats, now, strict=True)
                ]

    def _pause_if_deserted(self, table: Table, now: float) -> Change:
        if any(table.config.held_by(page.holder) for page in self.pages):
            return transitions.unchanged(table)
        return transitions.players_left(table, now)

    def _make_key(self, page: Page, seat: int) -> None:
        def hand_over(refusal: Error | None) -> None:
            self.refuse(page, refusal) if refusal else page.send(reply)

        reply = SeatKey(type="key", seat=seat, key=new_token())
        step = partial(
            seat_changes.set_key, holder=page.holder, number=seat, key=hashed(reply["key"])
        )
        self.runner.submit(partial(transitions.update, step=step), hand_over)

    def _ask_hint(self, page: Page, revision: int) -> None:
        hints.check_hint(self.table, turns.seat_to_move(self.table, page.holder, revision))
        if self._hint:
            self._show_all()
        elif self._hint_job is None:
            seconds = hints.seconds_left(self.table, self._scheduler.now())
            work = partial(hint, self.table.state.copy(), seconds)
            then = partial(self._count_hint, page, revision)
            self._hint_job = self._scheduler.in_background(self.runner.lane("hint"), work, then)

    def _count_hint(self, page: Page, revision: int, found: Future[Hint]) -> None:
        """The others see that it was taken before its owner sees it."""

        def count(table: Table) -> Table:
            found.result()
            return hints.count_hint(table, turns.seat_to_move(table, page.holder, revision))

        def show(refusal: Error | None) -> None:
            if revision == self.table.revision:
                self._hint, self._hint_job = None if refusal else found.result(), None
                self._show_all(page, refusal)

        self.runner.submit(partial(transitions.update, step=count), show)

    def _send_earlier(self, page: Page, before: int) -> None:
        def send(found: Future[list[VisibleEvent]]) -> None:
            page.send(Earlier(type="earlier", events=found.result()))

        self._services.usage.charge(page.visitor, work=RECENT_STEPS + self.table.state.steps / 100)
        work = partial(earlier_events, self.table, page.holder, before)
        self._scheduler.in_background(Lane("earlier", page.visitor), work, send)

    def _drop_hint(self) -> None:
        if self._hint_job:
            self._hint_job.cancel()
        self._hint = self._hint_job = None

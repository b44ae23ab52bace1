"""The server's driver of club nights: it stores each change, and sees to their tables."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import SystemRandom
from typing import TypeAlias
from weakref import WeakValueDictionary

from pydantic import TypeAdapter

from icetable.core.errors import Error
from icetable.server import limits
from icetable.server.events import changes
from icetable.server.events.changes import Change
from icetable.server.events.event import Event, Results
from icetable.server.events.requests import EventRequest, NewEvent
from icetable.server.events.view import EventNews, EventSummary, as_csv, summary, view_for
from icetable.server.refusals import NotFound
from icetable.server.sockets.room_registry import SERVER, RoomRegistry
from icetable.server.storage import events
from icetable.table.seat import DELETED
from icetable.table.seat_changes import hand_over
from icetable.table.turns import withdraw

Step: TypeAlias = Callable[[Event, Results], Change]

EVENT = TypeAdapter(Event)
MOST_LISTED = 10  # on a player's home


class ClubNights:
    def __init__(self, rooms: RoomRegistry) -> None:
        self._rooms, self._services, self._store = rooms, rooms.services, rooms.services.store
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def create(self, form: NewEvent, player: str, visitor: str) -> str:
        self._services.admit_new_table(player, visitor)
        if self._store.read(events.count) >= limits.MOST_EVENTS:
            raise limits.LimitReached(f"this server keeps at most {limits.MOST_EVENTS:,} events")
        work = partial(changes.new_event, form, player, SystemRandom())
        event = await self._services.run_for(visitor, "set-up", work)
        await self._write(Change(event))
        return event.id

    async def news(self, event: str, player: str, visitor: str, known: str = "") -> EventNews:
        """The stamp is read first, so it is never newer than the view."""
        if (stamp := self._store.read(events.stamp, event)) == known:
            return EventNews(stamp=known, event=None, key=None)
        view = await self._services.run_for(
            visitor, "standings", lambda: view_for(*self._read(event), player)
        )
        return EventNews(stamp=stamp or "", event=view, key=None)

    async def ask(self, event: str, request: EventRequest, player: str, visitor: str) -> EventNews:
        step = partial(changes.handle, player=player, request=request, random=SystemRandom())
        key = (await self._change(event, step, visitor)).key
        return {**await self.news(event, player, visitor), "key": key}

    async def csv(self, event: str, visitor: str) -> bytes:
        return await self._services.run_for(
            visitor, "standings", lambda: as_csv(*self._read(event))
        )

    def of_player(self, player: str, most: int = MOST_LISTED) -> list[EventSummary]:
        documents = self._store.read(events.of_player, player, most)
        return [summary(EVENT.validate_json(each)) for each in documents]

    async def forget(self, player: str) -> None:
        def step(event: Event, _: Results) -> Change:
            return Change(changes.without_player(event, player))

        while listed := self.of_player(player):
            for each in listed:
                await self._change(each["id"], step, SERVER)

    def _read(self, event: str) -> tuple[Event, Results]:
        if document := self._store.read(events.read, event):
            return EVENT.validate_json(document), self._store.read(events.results, event)
        raise NotFound("club night")

    async def _change(self, event: str, step: Step, visitor: str) -> Change:
        def work() -> tuple[Event, Results, Change]:
            before, results = self._read(event)
            return before, results, step(before, results)

        async with self._locks.setdefault(event, asyncio.Lock()):
            before, results, change = await self._services.run_for(visitor, "pairing", work)
            if change.event != before:
                await self._follow_at_tables(before, change.event, results)
                await self._write(change)
        return change

    async def _follow_at_tables(self, before: Event, after: Event, results: Results) -> None:
        """First, so that after a crash the request can simply be made again."""
        for pairing in before.open_pairings(results):
            for number in pairing.entrants:
                old, new = before.entrants[number], after.entrants[number]
                if old.is_playing and not new.is_playing:
                    with suppress(Error):  # the organiser can still enter its result
                        await self._rooms.update(
                            pairing.table, partial(withdraw, holder=old.player)
                        )
                elif new.player not in (old.player, DELETED):
                    moved = partial(hand_over, old=old.player, new=new.player)
                    await self._rooms.amend(pairing.table, moved)

    async def _write(self, change: Change) -> None:
        event = replace(change.event, version=change.event.version + 1)
        players = {event.organiser, *(each.player for each in event.entrants.values())} - {DELETED}
        self._store.count_new_tables(len(change.new_tables))
        document = EVENT.dump_json(event).decode()
        await self._services.write(events.write, event.id, document, players, change.new_tables)

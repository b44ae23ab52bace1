"""A game's events, each worked out once: in ICECOOL2 that means filming a shot."""

from collections.abc import Callable, Sequence

from icetable.core.state import State
from icetable.core.text.messages import Reader
from icetable.core.views import Event
from icetable.server.views.frames import VisibleEvent, visible_event


class EventCache:
    def __init__(self, state: State) -> None:
        self._public = state.described_steps(None)
        self._secret: list[dict[int, Event]] = [{} for _ in range(state.players)]  # by seat, step
        self._add_secrets(state, since=0)

    def follow(self, state: State, last_event: Event | None) -> None:
        """After a change, which is at most one step or one undo."""
        for step in range(state.steps, len(self._public)):
            for secrets in self._secret:
                secrets.pop(step, None)
        del self._public[state.steps :]
        if last_event and state.steps > len(self._public):
            self._public.append(last_event)
            self._add_secrets(state, last_event.step)

    def visible(
        self, seats: Sequence[int], reader_at: Callable[[int], Reader], since: int = 0
    ) -> list[VisibleEvent]:
        """The public events, each with the secret that one of these seats saw in it."""
        events = []
        for event in self._public[since:]:
            seen_by = next((seat for seat in seats if event.step in self._secret[seat]), None)
            seen = event if seen_by is None else self._secret[seen_by][event.step]
            events.append(visible_event(seen, seen_by, reader_at(event.step)))
        return events

    def first_secret(self, seat: int, since: int) -> Event | None:
        first = None
        for step in reversed(self._secret[seat]):
            if step < since:
                break
            first = self._secret[seat][step]
        return first

    def _add_secrets(self, state: State, since: int) -> None:
        for seat in range(state.players) if state.game.rules.has_secrets else ():
            events = state.described_steps(seat, since)
            self._secret[seat] |= {event.step: event for event in events if event.secret}

"""A game's events, each worked out once: in ICECOOL2 that means filming a shot."""

from collections.abc import Callable, Sequence

from icetable.core.state import State
from icetable.core.text.messages import Reader
from icetable.core.views import Event
from icetable.server.views.frames import VisibleEvent, visible_event

RECENT_STEPS = 200  # that a page is sent at a time


class EventCache:
    def __init__(self, state: State, is_brief: bool = False) -> None:
        """A brief one has only the recent steps, and only brief cues."""
        self._is_brief, self._game = is_brief, state.game
        self.first = max(state.steps - RECENT_STEPS, 0) if is_brief else 0
        self._public = list(map(self._kept, state.described_steps(None, self.first)))
        self._secret: list[dict[int, Event]] = [{} for _ in range(state.players)]  # by seat, step
        self._latest: Event | None = None  # whole
        self._add_secrets(state, self.first)

    def follow(self, state: State, last_event: Event | None) -> None:
        """After a change, which is at most one step or one undo."""
        steps, self._latest = self.first + len(self._public), None
        if last_event and state.steps > steps:
            self._public.append(self._kept(last_event))
            self._latest = last_event
            self._add_secrets(state, last_event.step)
        else:
            self._forget(range(state.steps, steps))
            self.first = min(self.first, state.steps)
            del self._public[state.steps - self.first :]
        if self._is_brief and len(self._public) > RECENT_STEPS:
            self._forget(range(self.first, self.first + 1))
            self.first += 1
            del self._public[0]

    def visible(
        self, seats: Sequence[int], reader_at: Callable[[int], Reader], since: int = 0
    ) -> list[VisibleEvent]:
        """The public events, each with the secret that one of these seats saw in it."""
        public = self._public[max(since - self.first, 0) :]
        if self._latest and len(public) == 1:  # for a page that is following the game
            public = [self._latest]
        events = []
        for event in public:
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

    def _kept(self, event: Event) -> Event:
        if not (self._is_brief and event.cue):
            return event
        brief = self._game.presentation.brief_cue(event.cue)
        return event if brief is event.cue else event._replace(cue=brief)

    def _add_secrets(self, state: State, since: int) -> None:
        for seat in range(state.players) if state.game.rules.has_secrets else ():
            events = state.described_steps(seat, since)
            self._secret[seat] |= {event.step: event for event in events if event.secret}

    def _forget(self, steps: range) -> None:
        for secrets in self._secret:
            for step in steps:
                secrets.pop(step, None)

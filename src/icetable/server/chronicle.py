"""A game's events, each worked out once: in ICECOOL2 that means filming a shot."""

from icetable.core.state import State
from icetable.server.protocol import VisibleEvent


class Chronicle:
    def __init__(self) -> None:
        self._public: list[VisibleEvent] = []
        self._secret: dict[int, list[VisibleEvent]] = {}  # by step, as each who saw a secret saw it

    def __len__(self) -> int:
        return len(self._public)

    def forget_from(self, steps: int) -> None:
        for step in range(steps, len(self)):
            self._secret.pop(step, None)
        del self._public[steps:]

    def catch_up(self, state: State) -> None:
        since = len(self)
        self._public += [VisibleEvent(**event, seen_by=None) for event in state.events(None, since)]
        for seat in range(state.players) if state.game.rules.has_secrets else ():
            for event in state.events(seat, since):
                if event["secret"]:
                    seen = VisibleEvent(**event, seen_by=seat)
                    self._secret.setdefault(event["step"], []).append(seen)

    def sightings(self, state: State, held: list[int], since: int = 0) -> list[VisibleEvent]:
        """The public events, each with the secret that one of these seats saw in it."""
        self.catch_up(state)
        return [self._as_seen(event, held) for event in self._public[since:]]

    def _as_seen(self, public: VisibleEvent, held: list[int]) -> VisibleEvent:
        secrets = self._secret.get(public["step"], ())
        return next((seen for seen in secrets if seen["seen_by"] in held), public)

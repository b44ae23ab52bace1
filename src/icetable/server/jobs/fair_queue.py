"""A queue in which those who wait take turns, however many jobs each has in it."""

import asyncio
from collections import deque
from collections.abc import Hashable


class FairQueue:
    def __init__(self, width: int) -> None:
        """So many jobs run at once."""
        self._free = width
        self._waiting: dict[Hashable, deque[asyncio.Future[None]]] = {}

    async def acquire(self, owner: Hashable) -> None:
        if self._free:
            self._free -= 1
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(owner, deque()).append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.release()
            raise

    def release(self) -> None:
        while self._waiting:
            owner = next(iter(self._waiting))
            turns = self._waiting.pop(owner)
            turn = turns.popleft()
            if turns:
                self._waiting[owner] = turns  # behind all the others
            if not turn.cancelled():
                turn.set_result(None)
                return
        self._free += 1

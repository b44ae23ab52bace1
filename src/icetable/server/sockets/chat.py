"""Talk at one table: who may say what, and who hears it."""

from collections.abc import Callable
from functools import partial

from icetable.core.errors import Error
from icetable.core.text.words import normalized, one_line
from icetable.server import limits
from icetable.server.sockets.presence import Page
from icetable.server.sockets.protocol import Chat, Said
from icetable.server.sockets.services import Services
from icetable.server.storage import chat, players
from icetable.server.storage.writer import Done
from icetable.server.views.update import Line
from icetable.table.phrases import may_chat, phrases_of
from icetable.table.table import Table


class TableChat:
    """The players' own words stay among them until the game is over."""

    def __init__(self, services: Services, pages: Callable[[], list[Page]]) -> None:
        self._services, self._pages = services, pages
        self._rates: dict[str, limits.TokenBucket] = {}

    def send_earlier(self, table: Table, page: Page) -> None:
        is_member = page.holder in table.config.members
        if lines := self._services.store.read(chat.lines_at, table.id, is_member):
            page.send(Chat(type="chat", lines=lines))

    def say(self, table: Table, page: Page, typed: str, done: Done) -> None:
        line, members = self._line(table, page.holder, typed), table.config.members
        # A spectator could come back as a new player for each line.
        speaker = page.holder if page.holder in members else page.visitor
        fresh = limits.TokenBucket(limits.CHAT, self._services.scheduler.now)
        self._rates.setdefault(speaker, fresh).spend("give the others a moment")
        is_public = table.is_over or line["text"] in phrases_of(table.state.game)

        def publish(failure: Error | None) -> None:
            for listener in () if failure else self._pages():
                if is_public or listener.holder in members:
                    listener.send(Said(type="said", line=line))
            done(failure)

        add = partial(
            chat.add_line, table=table.id, player=page.holder, line=line, is_public=is_public
        )
        self._services.store.write(add, publish)

    def _line(self, table: Table, holder: str, typed: str) -> Line:
        if len(typed) > limits.LONGEST_CHAT_LINE:
            raise Error(f"a message has at most {limits.LONGEST_CHAT_LINE} characters")
        text, config, own = one_line(typed), table.config, table.config.seats_of(holder)
        if not normalized(text):
            raise Error("type something to say")
        if not may_chat(table, holder) and not (own and text in phrases_of(table.state.game)):
            raise Error(
                "this table has only its phrases"
                if own
                else "spectators can talk once the game is over"
            )
        if not own:
            name = self._services.store.read(players.by_id, holder).name
            return Line(seat=None, name=name or "Someone", text=text)
        seat = player if (player := table.state.position().player) in own else own[0]
        return Line(seat=seat, name=config.names[seat], text=text)

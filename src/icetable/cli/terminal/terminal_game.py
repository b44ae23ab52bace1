"""The terminal's driver of a table, for any mix of people and bots."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random

from icetable.analysis.hints import hint
from icetable.bots.levels import Bot, new_bot
from icetable.bots.precompile import precompile
from icetable.cli.terminal.record_file import RecordFile
from icetable.cli.terminal.screen import Screen
from icetable.compiled.position import CHANCE
from icetable.core.errors import IllegalMove
from icetable.core.options import MEMORY_AID
from icetable.core.seeds import new_rng
from icetable.core.text.messages import Reader
from icetable.core.text.words import listed, normalized, quoted, seat_name
from icetable.table import hints, requests, transitions
from icetable.table.caller import Caller
from icetable.table.clock import as_minutes
from icetable.table.record import record_of
from icetable.table.rows import StoredTable, rebuild
from icetable.table.schedule import AutoStep, BotTurn, is_cut_off, next_task
from icetable.table.setup import config_for
from icetable.table.transitions import Change

HOLDER = "terminal"  # of every person's seat


class Quit(Exception):
    """The person has left."""


class TerminalGame:
    def __init__(
        self,
        setup: requests.Setup,
        seed: int | None,
        save: Path | None,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self.screen, self.now, self.seed, self.dice = Screen(), now, seed, new_rng(seed)
        bots = [player.bot for player in setup.players if player.bot]
        self.caller = Caller(HOLDER, bots=bots, random=Random(seed))
        config = config_for(setup, self.caller)
        self.file = save and RecordFile(save)
        with self.screen.console.status("Preparing the rules. Only the first time is slow."):
            precompile(config.game)
        self.sit_down(transitions.new_table(config, self.caller.random))

    def sit_down(self, stored: StoredTable) -> None:
        self.table, self.steps_told = rebuild(stored).resumed(self.now()), 0
        self.bots: dict[int, Bot] = {}
        config, has_secrets = stored.config, self.table.state.has_secrets
        self.people = config.seats_of(HOLDER)
        self.reader = Reader(seat=self.people[0] if len(self.people) == 1 else None)
        # With the aid, a lone player's board keeps their secrets on show.
        self.may_recall = has_secrets and config.settings.get(MEMORY_AID.key) != "false"
        self.shows_secrets = len(self.people) == 1 and (self.may_recall or not has_secrets)

    def run(self) -> None:
        self.save(is_final=False)
        try:
            self.play_to_the_end()
            while self.wants_rematch():
                self.rematch()
                self.play_to_the_end()
        except (Quit, EOFError):
            self.screen.say("\nThe game was left unfinished.")
        finally:
            self.save(is_final=True)
            if self.file:
                with suppress(OSError):  # the window may have been closed
                    self.screen.say(f"The record is in {self.file.path}.")

    def play_to_the_end(self) -> None:
        self.introduce()
        while not (self.table.is_over or is_cut_off(self.table)):
            self.take_step()
        self.screen.show_board(self.table.state, None)
        self.screen.show_result(self.table.state)

    def take_step(self) -> None:
        table, state = self.table, self.table.state
        match next_task(table):
            case AutoStep() as task:
                move = state.sample(self.dice) if state.to_move == CHANCE else state.legal[0]
                self.apply(transitions.play_task(table, self.now(), task, move))
            case BotTurn(seat=seat) as task:
                if seat not in self.bots:
                    seed = None if self.seed is None else self.seed + seat
                    self.bots[seat] = new_bot(task.bot, seed)
                move = state.read_choice(self.bots[seat].choose(state.copy()))
                self.apply(transitions.play_task(table, self.now(), task, move))
            case _ if table.at(self.now()).is_overdue:
                self.apply(transitions.check_clock(table, self.now(), self.caller.random))
            case _:
                assert state.to_move is not None
                self.ask_person(state.to_move)

    def apply(self, change: Change) -> None:
        """The file has a step before the screen does."""
        self.table = change.table
        if change.rows and change.rows.log_line:
            self.save(is_final=False)
            self.tell_news()

    def request(self, request: requests.TableRequest) -> None:
        self.apply(transitions.handle(self.table, self.now(), self.caller, request))

    def save(self, is_final: bool) -> None:
        """While a game with secrets goes on, its steps are sealed against a glance at the file."""
        if self.file:
            is_secret = self.table.state.has_secrets and not self.table.is_over
            self.file.write(record_of(self.table, is_sealed=is_secret and not is_final))

    def wants_rematch(self) -> bool:
        """Not with --save, as a file holds one game."""
        if self.file or not self.people or not sys.stdin.isatty():
            return False
        with suppress(EOFError):
            return self.screen.agrees("Play again?")
        return False

    def rematch(self) -> None:
        change = transitions.handle(self.table, self.now(), self.caller, requests.PlayAgain())
        assert change.rows
        assert change.rows.new_table
        self.sit_down(change.rows.new_table)

    def introduce(self) -> None:
        about, config = self.table.state.game.about, self.table.config
        self.screen.say(", by ".join(filter(None, (about.title, about.designers))), "bold")
        self.screen.say(", ".join(f"{seat_name(n)}: {name}" for n, name in enumerate(config.names)))
        if config.games_before:
            self.screen.say(f"Wins: {', '.join(f'{s.name} {s.wins}' for s in config.seats)}.")
        if self.people:
            self.screen.say(self.help())
        if limits := config.time_limits:
            self.screen.ask(f"Press Enter to start the clock at {as_minutes(limits.seconds)}. ")
            self.request(requests.Ready())

    def help(self) -> str:
        words = ["rules", "hint", "undo", "resign", "quit"]
        words += ["pause"] if self.table.may_pause else []
        words += ["secrets"] if self.may_recall and not self.shows_secrets else []
        return f"Type a move or its number. You can also type {listed(words, 'or')}."

    def tell_news(self) -> None:
        state = self.table.state
        since, self.steps_told = self.steps_told, state.steps
        for index, event in enumerate(state.described_steps(None, since)):
            if event.text:
                self.screen.say(event.text.render(self.reader))
            for seat in self.people if state.has_secrets else ():
                if secret := state.described_steps(seat, since)[index].secret:
                    self.tell_secret(seat, secret.render(Reader(seat=seat)))

    def tell_secret(self, seat: int, secret: str) -> None:
        if self.shows_secrets:
            self.screen.say(secret, "bold")
            return
        if len(self.people) > 1:
            self.screen.ask(f"For {seat_name(seat)} alone. Others, look away. Press Enter. ")
        with self.screen.covered():
            self.screen.say(secret, "bold")

    def ask_person(self, seat: int) -> None:
        """Until the game moves on, or their time is up."""
        state, revision = self.table.state, self.table.revision
        is_hidden = len(self.people) > 1 and state.is_private
        moves = [] if is_hidden else state.legal_moves()
        self.screen.show_choice(state, seat if self.shows_secrets else None, moves)
        if is_hidden:
            self.screen.say("Your other moves would give your secrets away: type secrets to look.")
        while self.table.revision == revision and seat in self.table.config.people:
            if self.table.at(self.now()).is_overdue:
                return
            left = hints.seconds_left(self.table, self.now())
            clock = "" if left is None else f" {as_minutes(left)}"
            try:
                self.obey(self.screen.ask(f"{seat_name(seat)}{clock}> "), seat)
            except IllegalMove as refusal:
                self.screen.say(str(refusal), "red")

    def obey(self, typed: str, seat: int) -> None:
        state = self.table.state
        match normalized(typed):
            case "quit" | "exit" | "q":
                raise Quit
            case "secrets" if self.may_recall:
                with self.screen.covered():
                    self.screen.show_choice(state, seat, state.legal_moves())
            case "pause" if self.table.may_pause:
                self.pause()
            case "rules":
                self.screen.show_guide(state)
            case "hint":
                self.give_hint(seat)
            case "undo":
                self.request(requests.Undo(revision=self.table.revision))
            case "" | "help" | "?":
                self.screen.say(self.help())
            case text if text in ("resign", f"resign {seat + 1}"):
                self.request(requests.ResignSeat(seat=seat))
            case text:
                self.make_move(text)

    def make_move(self, text: str) -> None:
        state, moves = self.table.state, self.table.state.legal_moves()
        if text.isdecimal() and moves:
            if text not in map(str, range(1, len(moves) + 1)):
                raise IllegalMove(f"there is no move {quoted(text)}: type 1 to {len(moves)}")
            text = moves[int(text) - 1]
        move = state.write(state.read_choice(text))
        warning = state.game.warnings.get(move)
        if not warning or self.screen.agrees(f"{warning} Go on?"):
            self.request(requests.MakeMove(revision=self.table.revision, move=move))

    def pause(self) -> None:
        self.request(requests.Pause())
        with self.screen.covered("Press Enter to carry on. "):
            self.screen.say("Paused.")
        self.request(requests.Ready())

    def give_hint(self, seat: int) -> None:
        if seat not in self.table.config.seats_with_hints:
            if not self.screen.agrees(f"Do the others allow {seat_name(seat)} hints?"):
                return
            self.request(requests.AllowHints(seat=seat, allowed=True))
        found = hint(self.table.state.copy(), hints.seconds_left(self.table, self.now()))
        reason, odds = (each.render(Reader(seat=seat)) for each in (found.reason, found.odds))
        words = f"Hint: {found.move}. {reason} ({odds})"
        self.tell_secret(seat, words) if found.is_private else self.screen.say(words, "bold")

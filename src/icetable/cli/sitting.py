"""One game at the terminal, between any mix of people and bots."""

import time
from collections.abc import Callable
from pathlib import Path

from icetable.bots.levels import LEVELS, new_bot, warm_up
from icetable.cli.arrangement import PERSON, Arrangement
from icetable.cli.saving import RecordFile
from icetable.cli.screen import Screen
from icetable.core.clock import Clock, as_minutes
from icetable.core.errors import IllegalMove
from icetable.core.match import Match
from icetable.core.options import MEMORY_AID, written
from icetable.core.state import restore
from icetable.core.text.words import listed, normalized, quoted, seat_name


class Quit(Exception):
    """The person has left."""


class Sitting:
    def __init__(
        self,
        arranged: Arrangement,
        seed: int | None,
        save: Path | None,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        game, self.people = arranged.game, arranged.people
        self.screen = Screen()
        self.names = [f"{who} bot" if who in LEVELS else who for who in arranged.seats]
        self.file = save and RecordFile(save)
        self.bots = {
            seat: new_bot(who, None if seed is None else seed + seat)
            for seat, who in enumerate(arranged.seats)
            if who != PERSON
        }
        limits = game.time_limits(arranged.values)
        self.clock = limits and Clock(limits, now)
        # With the aid, a lone player's board keeps their secrets on show.
        self.may_recall = game.rules.has_secrets and arranged.values.get(MEMORY_AID.key, True)
        self.shows_secrets = len(self.people) == 1 and (
            self.may_recall or not game.rules.has_secrets
        )
        with self.screen.console.status("Preparing the rules. Only the first time is slow."):
            warm_up(game.name)
        self.options = written(game.options, arranged.values)
        self.match = Match(game.name, seed=seed, **self.options)
        self.state = self.match.state
        self.steps_told = self.turn = 0

    def run(self) -> None:
        if self.file:
            self.file.write(restore(self.state.game.name, self.options, []), self.names)
        try:
            self.introduce()
            while (seat := self.state.to_move) is not None:
                self.tell_news()
                self.match.play(self.next_move(seat))
                if not self.state.game.rules.has_secrets:  # or the file could be peeked at
                    self.save()
            self.tell_news()
            self.screen.show_board(self.state, None)
            self.screen.show_result(self.state)
        except (Quit, EOFError):
            self.screen.say("\nThe game was left unfinished.")
        finally:
            self.save()
            if self.file:
                self.screen.say(f"The record is in {self.file.path}.")

    def save(self) -> None:
        if self.file:
            self.file.write(self.state, self.names)

    def introduce(self) -> None:
        about = self.state.game.about
        self.screen.say(", by ".join(filter(None, (about.title, about.designers))), "bold")
        self.screen.say(", ".join(f"{seat_name(s)}: {name}" for s, name in enumerate(self.names)))
        if self.people:
            self.screen.say(self.help())
        if self.clock:
            self.screen.ask(f"Press Enter to start the clock at {as_minutes(self.clock.left)}. ")

    def help(self) -> str:
        words = ["rules", "resign", "quit"]
        words += ["pause"] if self.clock and self.state.players == 1 else []
        words += ["secrets"] if self.may_recall and not self.shows_secrets else []
        return f"Type a move or its number. You can also type {listed(words, 'or')}."

    def tell_news(self) -> None:
        seen = {seat: self.state.events(seat, self.steps_told) for seat in self.people}
        for index, event in enumerate(self.state.events(None, self.steps_told)):
            if event["text"]:
                self.screen.say(event["text"])
            for seat, events in seen.items():
                if secret := events[index]["secret"]:
                    self.tell_secret(seat, secret)
        self.steps_told = self.state.steps

    def tell_secret(self, seat: int, secret: str) -> None:
        if self.shows_secrets:
            self.screen.say(secret, "bold")
            return
        if len(self.people) > 1:
            self.screen.ask(f"For {seat_name(seat)} alone. Others, look away. Press Enter. ")
        with self.screen.covered():
            self.screen.say(secret, "bold")

    def next_move(self, seat: int) -> str:
        if self.clock and self.turn != self.state.position().turn:
            self.turn = self.state.position().turn
            self.clock.start_turn()
        if self.state.plays_itself(len(self.people)):
            return self.state.legal_moves()[0]
        if seat in self.bots:
            return self.bots[seat].choose(self.state)
        return self.against_the_clock(self.clock, seat) if self.clock else self.ask_person(seat)

    def against_the_clock(self, clock: Clock, seat: int) -> str:
        clock.run(True)
        move = "" if clock.overdue_step(self.state) else self.ask_person(seat)
        overdue = clock.overdue_step(self.state)
        clock.run(False)
        if overdue and move:
            self.screen.say("That move came after the time.", "red")
        return overdue or move

    def ask_person(self, seat: int) -> str:
        is_hidden = len(self.people) > 1 and self.state.is_private
        moves = [] if is_hidden else self.state.legal_moves()
        self.screen.show_choice(self.state, seat if self.shows_secrets else None, moves)
        if is_hidden:
            self.screen.say("Your other moves would give your secrets away: type secrets to look.")
        while True:
            time_left = f" {as_minutes(self.clock.left)}" if self.clock else ""
            try:
                move = self.understand(self.screen.ask(f"{seat_name(seat)}{time_left}> "), seat)
                if move and self.confirms(move):
                    return move
            except IllegalMove as refusal:
                self.screen.say(str(refusal), "red")

    def confirms(self, move: str) -> bool:
        warning = self.state.game.warnings.get(move)
        return not warning or normalized(self.screen.ask(f"{warning} Go on? (y/n) ")) in (
            "y",
            "yes",
        )

    def pause(self, clock: Clock) -> None:
        clock.run(False)
        with self.screen.covered("Press Enter to carry on. "):
            self.screen.say("Paused.")
        clock.run(True)

    def understand(self, typed: str, seat: int) -> str | None:
        """The move that was typed, or None after doing something else that was asked for."""
        moves = self.state.legal_moves()
        match normalized(typed):
            case "quit" | "exit" | "q":
                raise Quit
            case "secrets" if self.may_recall:
                with self.screen.covered():
                    self.screen.show_choice(self.state, seat, moves)
            case "pause" if self.clock and self.state.players == 1:
                self.pause(self.clock)
            case "rules":
                self.screen.show_guide(self.state)
            case "" | "help" | "?":
                self.screen.say(self.help())
            case text if text in ("resign", f"resign {seat + 1}"):
                return f"resign {seat + 1}"
            case text if text.isdecimal() and moves:
                if text not in map(str, range(1, len(moves) + 1)):
                    raise IllegalMove(f"there is no move {quoted(text)}: type 1 to {len(moves)}")
                return moves[int(text) - 1]
            case text:
                return self.state.write(self.state.read_choice(text))
        return None

"""One game at the terminal, between any mix of people and bots."""

from pathlib import Path

from icetable.bots.levels import SIMULATIONS, new_bot, warm_up
from icetable.cli.screen import Screen
from icetable.core.errors import Error, IllegalMove, SetupError
from icetable.core.game import load_game
from icetable.core.match import Match
from icetable.core.options import key_of, resolve, uncapped
from icetable.core.record import write_record
from icetable.core.state import new_state
from icetable.core.words import counted, listed, quoted, seat_name, tidied

PERSON = "person"
USUAL_BOT = "medium"
HELP = "Type a move or its number. You can also type rules, resign or quit."


class Quit(Exception):
    """The person has left."""


class Sitting:
    def __init__(
        self,
        name: str,
        seats: list[str],
        options: dict[str, str],
        seed: int | None,
        save: Path | None,
    ) -> None:
        self.screen, self.save_path = Screen(), save
        game = load_game(name)
        given = set(map(key_of, options))
        counted_seats = {"players": len(seats)} if len(seats) > 1 and "players" not in given else {}
        values = resolve(game.options, {**options, **counted_seats})
        self.seats = fill_seats(seats, values["players"])
        self.people = [seat for seat, who in enumerate(self.seats) if who == PERSON]
        if self.people:
            values |= {
                key: most for key, most in uncapped(game.options).items() if key not in given
            }
        if save and save.is_file() and save.stat().st_size > 0:
            raise Error(f"{save} exists already: give --save a new name, or remove that file")
        self.bots = {
            seat: new_bot(who, None if seed is None else seed + seat)
            for seat, who in enumerate(self.seats)
            if who != PERSON
        }
        with self.screen.console.status("Preparing the rules. Only the first time is slow."):
            warm_up(new_state(game.name))
        self.match = Match(game.name, seed=seed, **values)
        self.state = self.match.state
        self.steps_told = 0

    def run(self) -> None:
        self.save()
        self.introduce()
        try:
            while (seat := self.state.to_move) is not None:
                self.tell_news()
                self.take_step(seat)
                self.save()
        except (Quit, EOFError):
            self.screen.say("\nThe game was left unfinished.")
        else:
            self.tell_news()
            self.screen.show_board(self.state, None)
            self.screen.show_result(self.state)
        finally:
            if self.save_path:
                self.screen.say(f"The record is in {self.save_path}.")

    def introduce(self) -> None:
        about = self.state.game.about
        self.screen.say(f"{about.title}, by {about.designers}", "bold")
        self.screen.say(", ".join(f"{seat_name(s)}: {name}" for s, name in enumerate(self.names())))
        if self.people:
            self.screen.say(HELP)

    def names(self) -> list[str]:
        return [who if who == PERSON else f"{who} bot" for who in self.seats]

    def tell_news(self) -> None:
        for event in self.state.events(None, since=self.steps_told):
            if event["text"]:
                self.screen.say(event["text"])
        self.steps_told = self.state.steps

    def take_step(self, seat: int) -> None:
        if self.state.is_forced:
            self.match.play(self.state.legal_moves()[0])
        elif seat in self.bots:
            self.match.play(self.bots[seat].choose(self.state))
        else:
            self.ask_person(seat)

    def ask_person(self, seat: int) -> None:
        # People who share the screen are shown only what all of them know.
        self.screen.show_board(self.state, seat if len(self.people) == 1 else None)
        self.screen.show_moves(self.state.legal_moves())
        while True:
            try:
                if move := self.understand(self.screen.ask(f"{seat_name(seat)}> "), seat):
                    self.match.play(move)
                    return
            except IllegalMove as refusal:
                self.screen.say(str(refusal), "red")

    def understand(self, typed: str, seat: int) -> str | None:
        """The move that was typed, or None after doing something else that was asked for."""
        moves = self.state.legal_moves()
        match tidied(typed):
            case "quit" | "exit" | "q":
                raise Quit
            case "rules":
                self.screen.show_guide(self.state)
            case "" | "help" | "?":
                self.screen.say(HELP)
            case text if text in ("resign", f"resign {seat + 1}"):
                return f"resign {seat + 1}"
            case text if text.isdecimal():
                if text not in map(str, range(1, len(moves) + 1)):
                    raise IllegalMove(f"there is no move {quoted(text)}: type 1 to {len(moves)}")
                return moves[int(text) - 1]
            case text:
                return self.state.write(self.state.read_choice(text))
        return None

    def save(self) -> None:
        """Written after every move, and whole or not at all, so that a crash loses nothing."""
        if self.save_path is None:
            return
        target = self.save_path.resolve()
        # Replacing would destroy a device or a pipe.
        is_special = target.exists() and not target.is_file()
        draft = target if is_special else target.with_name(f".{target.name}.part")
        try:
            draft.write_text(write_record(self.state, self.names()), encoding="utf-8")
            if not is_special:
                draft.replace(target)
        except OSError as error:
            raise Error(f"cannot write {self.save_path}: {error.strerror}") from None


def fill_seats(given: list[str], players: int) -> list[str]:
    seats = list(map(tidied, given)) or [PERSON]
    for who in seats:
        if who != PERSON and who not in SIMULATIONS:
            choices = listed([PERSON, *SIMULATIONS], "or")
            raise SetupError(f"--seat must be {choices}, not {quoted(who)}")
    if len(seats) > players:
        raise SetupError(f"--seat is given {len(seats)} times, for {counted(players, 'player')}")
    return seats + [USUAL_BOT] * (players - len(seats))

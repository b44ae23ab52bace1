"""A club night with no server, whose tables' results a test makes up."""

from dataclasses import replace
from random import Random

from icetable.server.events import changes, requests

ORGANISER = "organiser"


class Night:
    def __init__(self, people, seed=0, **form):
        self.random, self.results = Random(seed), {}
        form = requests.NewEvent(**{"title": "", "game": "icedice", **form})
        self.event = changes.new_event(form, ORGANISER, self.random)
        for number in range(people):
            self.join(f"P{number}")

    def ask(self, player=ORGANISER, **request):
        asked = requests.Asked(request=request).request
        change = changes.handle(self.event, self.results, player, asked, self.random)
        self.event = replace(change.event, version=self.event.version + 1)
        return change

    def join(self, name):
        self.ask(name, type="join", name=name)

    def start(self):
        self.ask(type="start", number=len(self.event.rounds) + 1)
        return self.event.rounds[-1]

    def play_round(self):
        """With results by lot."""
        started = self.start()
        for pairing in started.pairings:
            seats = len(pairing.entrants)
            self.results[pairing.table] = tuple(self.random.sample(range(seats), seats))
        return started

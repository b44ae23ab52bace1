"""What all of a server's rooms share."""

from dataclasses import dataclass

from icetable.server.jobs.bots import Bots
from icetable.server.jobs.scheduler import Scheduler
from icetable.server.limits import Usage
from icetable.server.storage.store import Store


@dataclass(frozen=True)
class Services:
    store: Store
    scheduler: Scheduler
    usage: Usage
    bots: Bots

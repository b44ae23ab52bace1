"""The figures of a balance report: their keys in the JSON, and their labels."""

from icetable.core.errors import SetupError
from icetable.core.text.words import quoted, seat_name
from icetable.lab.job import BalanceJob
from icetable.lab.results import Figure

SKILL, SKILL_SHARE = "skill", "skill_share"
# Between variants. The others follow from these, and each question makes all harder to answer.
COMPARED = ("seat_1", "score", "draws", "turns", "choices", "lead_changes", SKILL)


def seat_key(seat: int) -> str:
    return f"seat_{seat + 1}"


def figures_of(job: BalanceJob) -> dict[str, Figure]:
    """All that the job may have, in the order that they are shown."""
    seats = range(max(variant.players for variant in job.variants))
    stronger, weaker = job.names[job.stronger], job.names[job.stronger - 1]
    figures = {
        **{seat_key(seat): Figure(f"{seat_name(seat)} wins", True) for seat in seats},
        "score": Figure("Solo score", False),
        "draws": Figure("Draws", True),
        "stopped": Figure("Stopped at a turn cap", True),
        "turns": Figure("Turns in a game", False),
        "decisions": Figure("Decisions in a game", False),
        "choices": Figure("Moves to choose from", False),
        "lead_changes": Figure("Lead changes in a game", False),
        SKILL: Figure(f"Wins of {stronger} against {weaker}", True),
        SKILL_SHARE: Figure("Games decided by skill", True),
    }
    for measure in job.game.measures:
        if measure.key in figures:
            raise SetupError(f"the lab has a figure {quoted(measure.key)}: rename that measure")
        figures[measure.key] = Figure(measure.label, measure.is_share)
    return figures

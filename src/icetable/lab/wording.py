"""Figures as people read them."""

from icetable.core.text.words import counted
from icetable.lab.estimates import Estimate
from icetable.lab.results import BalanceResult

NOTHING = "–"
RARE = 0.0005  # a share that would otherwise be shown as 0.0%


def number(value: float, is_share: bool) -> str:
    if is_share:
        return minus(f"{value:z.3%}" if 0 < value < RARE else f"{value:z.1%}")
    return minus(f"{value:z,.2f}" if abs(value) < 10 else f"{value:z,.1f}")


def span(estimate: Estimate, is_share: bool) -> str:
    if estimate.low is None or estimate.high is None:
        return "no interval"
    return f"{number(estimate.low, is_share)} to {number(estimate.high, is_share)}"


def figure(estimate: Estimate | None, is_share: bool) -> str:
    """As in "52.0% (49.1% to 54.9%)"."""
    if estimate is None:
        return NOTHING
    return f"{number(estimate.value, is_share)} ({span(estimate, is_share)})"


def gap(estimate: Estimate, is_share: bool) -> str:
    """As in "+2.0 points (+0.9 to +3.1)"."""

    def signed(value: float) -> str:
        return minus(f"{100 * value:+z.1f}" if is_share else f"{value:+z,.2f}")

    size = signed(estimate.value) + " points" * is_share
    if estimate.low is None or estimate.high is None:
        return size
    return f"{size} ({signed(estimate.low)} to {signed(estimate.high)})"


def points(rating: Estimate | None) -> str:
    if rating is None:
        return NOTHING
    ends = "" if rating.low is None else f" ({rating.low:+z.0f} to {rating.high:+z.0f})"
    return minus(f"{rating.value:+z.0f}{ends}")


def options_in(options: dict[str, str]) -> str:
    """A document, such as a board, is too long to show."""
    return ", ".join(
        f"{key}={'(its own)' if len(value.splitlines()) > 1 else value}"
        for key, value in options.items()
    )


def minus(text: str) -> str:
    return text.replace("-", "\N{MINUS SIGN}")


def shared_options(result: BalanceResult) -> dict[str, str]:
    return {
        key: value
        for key, value in result.variants[0].options.items()
        if all(variant.options.get(key) == value for variant in result.variants)
    }


def sample_of(result: BalanceResult) -> str:
    each = " of each variant" * (len(result.variants) > 1)
    return f"{counted(result.seeds, 'game')}{each}, with {result.bot} in every seat"

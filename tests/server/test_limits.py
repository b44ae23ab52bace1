import pytest

from icetable.server import limits


def test_a_rate_limit_refills_at_its_rate_up_to_its_size(scheduler):
    limit = limits.RateLimit(3, 2, scheduler.now)
    for seconds, spent in ((0, 3), (1, 2), (100, 3)):
        scheduler.wait(seconds)
        for _ in range(spent):
            limit.spend("no")
        with pytest.raises(limits.LimitReached):
            limit.spend("no")

import pytest

from icetable.server import limits
from icetable.server.limits import LimitReached, Quota, Rate, Shares, TokenBucket, Usage

CLASSROOM = 40


def test_a_bucket_refills_at_its_rate_up_to_its_size(scheduler):
    bucket = TokenBucket(Rate(3, 2), scheduler.now)
    for seconds, spent in ((0, 3), (1, 2), (100, 3)):
        scheduler.wait(seconds)
        for _ in range(spent):
            bucket.spend("no")
        with pytest.raises(LimitReached):
            bucket.spend("no")


def test_a_quota_counts_each_visitor_and_the_whole_server():
    quota = Quota(Shares(total=5, each_visitor=2), "no")
    for visitor, amount, fits in [("a", 2, 1), ("a", 1, 0), (None, 3, 1), ("b", 1, 0)]:
        try:
            quota.take(visitor, amount)
        except LimitReached:
            assert not fits
        else:
            assert fits
    quota.give_back("a", 2)
    quota.take("b", 2)


def test_a_busy_visitor_waits_and_another_does_not(scheduler):
    usage = Usage(scheduler.now)
    at_once, a_second = limits.VISITORS_WORK
    assert (usage.charge("a", at_once + 2 * a_second), usage.charge("b", 1)) == (2, 0)


def test_one_visitor_cannot_use_up_the_new_tables_and_a_classroom_has_enough(scheduler):
    usage, made = Usage(scheduler.now), []

    def make_many():
        while True:
            made.append(usage.count_new_table("a"))

    with pytest.raises(LimitReached):
        make_many()
    assert len(made) >= 4 * CLASSROOM
    usage.count_new_table("b")


def test_only_so_many_visitors_are_remembered(scheduler, monkeypatch):
    monkeypatch.setattr(limits, "MOST_VISITORS", 3)
    usage = Usage(scheduler.now)
    for visitor in "abcdef":
        usage.charge(visitor, 1)
    assert list(usage._buckets) == ["d", "e", "f"]

import pytest

from icetable.core.threads import share_out


@pytest.mark.parametrize(("rows", "threads"), [(1, 1), (2, 2), (7, 3), (100_001, 2)])
def test_every_row_is_worked_on_once(rows, threads):
    done = []
    share_out(lambda start, stop: done.extend(range(start, stop)), rows, threads)
    assert sorted(done) == list(range(rows))


@pytest.mark.parametrize("row", [0, 999])
def test_an_error_on_any_thread_reaches_the_caller(row):
    with pytest.raises(ZeroDivisionError):
        share_out(lambda start, stop: 1 / (row not in range(start, stop)), 1_000, 4)

import csv
import time
from pathlib import Path

SHORT = {"trees": 1}
AGENTS = "tests.support.agents"
PATIENCE_SECONDS = 200


def rows_in(folder):
    with (Path(folder) / "games.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def wait_for_rows(folder, count):
    sheet, deadline = Path(folder) / "games.csv", time.monotonic() + PATIENCE_SECONDS
    while not sheet.exists() or sheet.read_bytes().count(b"\n") <= count:
        assert time.monotonic() < deadline
        time.sleep(0.01)

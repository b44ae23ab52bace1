"""A series of numbers as an area graph, in text."""

from collections.abc import Iterator, Mapping, Sequence

BLOCKS = " ▁▂▃▄▅▆▇█"
PLAIN_BLOCKS = " .:#"  # for a terminal that has only ASCII
MARK = "^"


def graph(
    values: Sequence[float],
    labels: Mapping[float, str],
    marked: Sequence[int],
    size: tuple[int, int],
    blocks: str = BLOCKS,
) -> Iterator[str]:
    """The lowest and highest labels span the height. The last line points at the marked values."""
    low, high, margin = min(labels), max(labels), max(map(len, labels.values()))
    columns, rows = max(size[0] - margin - 2, 2), size[1]
    last, shades = len(values) - 1, len(blocks) - 1

    def height_of(value: float) -> float:
        return rows * (value - low) / (high - low)

    # Rounding up makes the first and last columns show the first and last values.
    shown = [-(-column * last // (columns - 1)) for column in range(columns)]
    beside = {min(int(height_of(value)), rows - 1): label for value, label in labels.items()}
    for row in reversed(range(rows)):
        fills = (min(max(height_of(values[index]) - row, 0), 1) for index in shown)
        area = "".join(blocks[round(fill * shades)] for fill in fills)
        yield f"{beside.get(row, ''):>{margin}} |{area}".rstrip()
    pointed = {next(c for c, index in enumerate(shown) if index >= mark) for mark in marked}
    yield f"{'':>{margin}} +{''.join(MARK if c in pointed else '-' for c in range(columns))}"

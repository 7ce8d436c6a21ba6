"""A table laid out as plain text."""

from collections.abc import Iterator, Sequence


def in_columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """A line for each row. The first column is aligned to the left, and the others to the right."""
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        first, *gaps = (" " * (most - cell_len(it)) for it, most in zip(row, widths, strict=True))
        cells = (gap + cell for gap, cell in zip(gaps, row[1:], strict=True))
        yield "  ".join([row[0] + first, *cells]).rstrip()

"""The die and the rows of a wandering table."""

# The lowest and highest roll of a row, and where its words start and end in the text.
Row = tuple[int, int, int, int]


def table(title: str, text: str) -> tuple[str, list[Row]] | None:
    """The table's own dice, such as "1d8", and every row. None if this is no wandering table."""
    return None

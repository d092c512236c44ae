"""Sizes past which a table is refused."""

from lfd_gui.model.errors import MAX_CELLS, MAX_ROWS, InputError

MAX_COLUMNS = 20_000
MAX_BYTES = 2_000_000_000  # after decompression


def check_shape(rows: int, columns: int) -> None:
    for count, limit, unit in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"The table has more than {limit:,} {unit}, which is the limit.")


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise InputError(f"The file holds more than {MAX_BYTES:,} bytes, which is the limit.")

"""Where the matrices of a sheet stand: in one row, or with the low ones in two tiers."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from lfd_gui.ui.views.working.boxes import HEAD_LINES, TITLE_LINES, MatrixBox, SignBox
from lfd_gui.ui.views.working.sheet import MOST_SHOWN

Box = MatrixBox | SignBox
HEADING = TITLE_LINES + HEAD_LINES
_WIDEST_GAP = 3  # lines
_TIER_GAP = 0.5


class Tiers(NamedTuple):
    """The boxes from `upper` on stand beside the tall ones, with those from `lower` on below.

    Each tier takes so many `lines`.
    """

    upper: int
    lower: int
    lines: float


def rows_of(box: Box) -> int:
    return min(box.matrix.rows.count, MOST_SHOWN) if isinstance(box, MatrixBox) else 0


def tiers_of(boxes: Sequence[Box]) -> Tiers | None:
    """The most even way to stack the boxes after the tall ones, which never parts an equation."""
    tallest = max(map(rows_of, boxes))
    upper = 1 + max(place for place, box in enumerate(boxes) if rows_of(box) == tallest)
    breaks = [
        place
        for place in range(upper + 1, len(boxes))
        if rows_of(boxes[place - 1]) and rows_of(boxes[place])
    ]
    if not breaks:
        return None

    def longer_tier(place: int) -> float:
        return max(sum(box.width for box in tier) for tier in (boxes[upper:place], boxes[place:]))

    lines = HEADING + max(map(rows_of, boxes[upper:])) + _TIER_GAP
    return Tiers(upper, min(breaks, key=longer_tier), lines)


def place(
    boxes: Sequence[Box], line: float, columns: int, tiers: Tiers | None = None, spare: float = 0.0
) -> float:
    """Set the boxes from the left, sharing out some of the `spare` width, and give their length."""
    for box in boxes:
        if isinstance(box, MatrixBox):
            box.elide_columns(columns)
    extra = max(0, min(spare / len(boxes), _WIDEST_GAP * line))
    for index, (before, box) in enumerate(pairwise(boxes), 1):
        apart = isinstance(before, MatrixBox) and isinstance(box, MatrixBox)
        gap = 0.8 * line + extra if apart else 0.3 * line + extra / 4
        box.left = before.left + before.width + gap
        if tiers and index == tiers.lower:
            box.left = boxes[tiers.upper].left
    return max(box.left + box.width for box in boxes)

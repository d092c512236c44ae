"""The one error that bad input raises, and the limits past which input is refused."""

MAX_ROWS = 20_000_000
MAX_CELLS = 100_000_000  # rows × columns of a table
MAX_TERMS = 1_000
MAX_KERNEL_ROWS = 20_000
MAX_DEGREE = 40
MAX_STEPS = 100_000_000
MAX_MAGNITUDE = 1e100  # sums of squares of larger numbers come too near overflow

# Past these, a user would feel the plain way to an answer, and `numerics/` takes over.
LARGE_CELLS = 5_000  # rows × terms
LONG_RUN = 30_000  # steps

SWAMPED = (
    "A point lies so far from the others that the terms cannot be told apart. "
    "Remove it, or use fewer terms."
)


class InputError(ValueError):
    """Data or options that cannot be used. The message is a sentence that names the cause."""

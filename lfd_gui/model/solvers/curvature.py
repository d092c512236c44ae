"""How steeply J bends, which is all that a safe learning rate depends on."""

from lfd_gui.model.support.arrays import lazy


class Curvature:
    """L and μ: the greatest eigenvalue of the Hessian, and the least that is not flat."""

    rows = 1  # m
    factor = 1.0  # s, before the sum over the rows
    has_corners = False  # whether a gradient step would hop over some

    def __init__(self, steepest: float, shallowest: float) -> None:
        self.steepest = steepest
        self.shallowest = shallowest

    @property
    def condition(self) -> float:
        return self.steepest / self.shallowest

    @lazy
    def along_a_weight(self) -> float:
        """The greatest that is met by moving one weight alone."""
        return self.steepest

    @lazy
    def of_a_row(self) -> float:
        """The greatest in the cost of any one row."""
        return self.steepest

    @lazy
    def safe_move(self) -> float:
        """How far every weight can move at once and not carry the signal beyond what matters."""
        return 1.0

"""The 256 pixel weights, each drawn where its pixel is."""

from lfd_gui.model.data.digits import SIDE
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.digit_study import weight_image
from lfd_gui.ui.plot import Axis, Dots, Image, Line, Plot
from lfd_gui.ui.state.store import Store

_HIDDEN = Axis(kind="hidden", unit="pixel")
_BOX = (0.0, float(SIDE))
_SHOWN = -0.01 * SIDE, 1.01 * SIDE
_TIP = "Ink on a pixel is a vote for the class of its colour; the deeper, the stronger"


class WeightImage(Plot):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "pixel-weights", _TIP)
        self.name_parts("Pixel weights", _HIDDEN, _HIDDEN)
        self.frame(_SHOWN, _SHOWN)

    def show_weights(self, weights: Array, names: tuple[str, ...]) -> None:
        self.say("")
        self.draw(
            [
                Image(weight_image(weights)[::-1], _BOX, _BOX, "positive"),
                Line([0, SIDE, SIDE, 0, 0], [0, 0, SIDE, SIDE, 0], "border", 1),
                Dots((), (), "positive", shape="square", label=names[0]),
                Dots((), (), "negative", shape="square", label=names[1]),
            ]
        )

    def explain(self, sentence: str) -> None:
        self.draw([])
        self.say(sentence)

"""A JSON model in a program: it predicts as a fit does, though it has no data."""

from warnings import warn

from numpy.typing import ArrayLike

from lfd_gui.files.formats.model_file import StoredModel
from lfd_gui.model.data.frame_inputs import query_inputs
from lfd_gui.model.data.tasks import CURVE, TWO_CLASSES
from lfd_gui.model.errors import InputError
from lfd_gui.model.losses.logistic import sigmoid
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.checks import check_predictions


class LoadedModel:
    """What `lfd_gui.load` makes of a JSON model. docs/python.md lists the public members."""

    def __init__(self, stored: StoredModel) -> None:
        self._stored = stored
        self.input_names = stored.inputs.names
        self.output_names = stored.outputs
        self.warnings = list(stored.warnings)

    def predict(self, x: ArrayLike) -> Array:
        """h(x), or for classes its sign. A frame is read by name, and anything else by place."""
        h = self._stored.h(self._inputs(x))
        return self._checked((TWO_CLASSES if self._stored.classes else CURVE).decide(h))

    def probability(self, x: ArrayLike) -> Array:
        """The probability of the class +1."""
        if self._stored.settings.threshold_signal is None:
            raise InputError("Only the logistic loss and the discriminant give probabilities.")
        return self._checked(sigmoid(self._stored.signal(self._inputs(x))))

    def __repr__(self) -> str:
        title = f"Model of {', '.join(self.output_names)} from {', '.join(self.input_names)}"
        return f"{title}. {classes.sentence}" if (classes := self._stored.classes) else title

    def _inputs(self, x: ArrayLike) -> Array:
        return query_inputs(x, self._stored.inputs, self.input_names, len(self.input_names))

    def _checked(self, values: Array) -> Array:
        check_predictions(values)
        for sentence in self.warnings:
            warn(sentence, stacklevel=3)
        return values[:, 0] if len(self.output_names) == 1 else values

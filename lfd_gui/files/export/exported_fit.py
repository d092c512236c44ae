"""What an export is about: the optimum, or θᵏ at one step of a run."""

from dataclasses import dataclass

from lfd_gui.document.document import Document
from lfd_gui.document.labels import signal_names, value_name, values_as_written
from lfd_gui.files.formats.model_file import Classes, ClassList
from lfd_gui.model.data.column_type import UNITS
from lfd_gui.model.errors import InputError
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.features.kernels import Expansion
from lfd_gui.model.fitting import with_numerics
from lfd_gui.model.inference import caveats
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.methods.local import LocalFit
from lfd_gui.model.numerics.stable_fit import in_stable_basis
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.studies.validation import mean_over_shuffles
from lfd_gui.model.support.arrays import Array, lazy
from lfd_gui.results.cache import Cache
from lfd_gui.results.own_line import at_optimum
from lfd_gui.results.scored_models import ScoredModels, score_models

_USUAL_FOLDS = 5


@dataclass(frozen=True)
class ExportedFit:
    """`record` indexes `fit.run`. None means the optimum, or the locally weighted model."""

    document: Document
    fit: Fit
    record: int | None = None
    judge_by: str | None = None  # a column that a report also judges the weights against
    folds: int | str | None = None  # by which a report cross-validates, or "loo"
    repeats: int = 1  # shuffles of those folds

    @classmethod
    def answer(cls, document: Document, fit: Fit) -> "ExportedFit":
        """What the solver ends with: the optimum, the last step, or what is in the pocket."""
        return cls(document, fit, fit.run.reported() if fit.run else None)

    @property
    def local(self) -> LocalFit | None:
        return self.fit if isinstance(self.fit, LocalFit) else None

    @property
    def expansion(self) -> Expansion | None:
        return self.fit.expansion

    @property
    def weightless(self) -> bool:
        return not isinstance(self.fit, LinearFit)

    @property
    def linear(self) -> LinearFit:
        assert isinstance(self.fit, LinearFit)
        return self.fit

    @property
    def run(self) -> Run:
        if not self.fit.run:
            raise InputError("This solver takes no steps. Choose an iterative one, such as batch.")
        return self.fit.run

    @property
    def step(self) -> int | None:
        return None if self.record is None else int(self.run.steps[self.record])

    @property
    def which(self) -> str:
        return self.fit.solution_name if self.step is None else f"step {self.step}"

    @lazy
    def exact(self) -> LinearFit:
        return with_numerics(self.linear, last_digits=True)

    @lazy
    def optimum(self) -> LinearFit:
        """The fit that has the standard errors, if any has: a descent's is where it is heading."""
        return with_numerics(at_optimum(self.linear), last_digits=True)

    @lazy
    def hypothesis(self) -> Hypothesis:
        if self.record is None:
            h = self.exact.solution
        else:
            h = self.linear.with_weights(self.run.path[self.record])
        return in_stable_basis(self.linear, h)

    @lazy
    def e_cv(self) -> float:
        return mean_over_shuffles(self.fit.sample, self.fit.settings, self.fold_count, self.repeats)

    @property
    def fold_count(self) -> int | None:
        """None is for leaving one out."""
        return None if isinstance(self.folds, str) else self.folds or _USUAL_FOLDS

    @lazy
    def compared(self) -> ScoredModels:
        """The pinned models and the present one."""
        return score_models(self.document, self.fold_count, Cache())

    def signal(self, x: Array) -> Array:
        """θᵀφ(x), or the signal of a fit without weights."""
        return self.fit.h(x) if self.weightless else self.hypothesis.signal(x)

    def h(self, x: Array) -> Array:
        return self.fit.h(x) if self.weightless else self.hypothesis(x)

    @property
    def terms(self) -> list[str]:
        return self.linear.features.labels(self.document.data.inputs)

    @property
    def signal_names(self) -> tuple[str, ...]:
        return signal_names(self.document.data)

    @property
    def classes(self) -> Classes | ClassList | None:
        data = self.document.data
        if not data.labels:
            return None
        if data.labels.more:
            return ClassList(values_as_written(data))
        column = data.table[data.outputs[0]]
        negative = data.labels.negative
        other = None if negative is None else value_name(column, negative)
        return Classes(value_name(column, data.labels.positive), other)

    @property
    def notes(self) -> list[str]:
        """What someone who has only the weights needs to know."""
        data = self.document.data
        notes = [
            f"The {role} {each.name} counts {UNITS[each.kind]}."
            for role, names in (("input", data.inputs), ("output", data.outputs))
            for each in data.table.types(names)
            if each.kind in UNITS
        ]
        for name, formula in data.table.formulas(data.inputs + data.outputs).items():
            notes += [f"The column {name} is {formula.text}."] if name != formula.text else []
        for each in self.fit.sample.columns.categories[not self.fit.settings.intercept :]:
            notes.append(f"The baseline of {each.name} is {each.levels[0]}.")
        if classes := self.classes:
            notes.append(classes.sentence)
        loss = self.fit.settings.loss
        threshold = self.fit.settings.threshold
        if self.fit.settings.one_vs_all:
            notes.append("Each class is fitted against the rest, as +1 and -1.")
        elif loss.link:
            notes.append(
                f"With z the weighted sum, the probability of +1 is {loss.link.text}. "
                f"The prediction is +1 where that exceeds {threshold!r}."
            )
        elif self.fit.settings.gives_probabilities:
            notes.append("With z the signals, the probabilities are exp(z)/sum(exp(z)).")
        notes += caveats.on_answer(self.fit)
        if not loss.predicts_signal():
            notes.append(f"The prediction is {loss.prediction_text.format('the weighted sum')}.")
        if not self.weightless and (warning := caveats.on_cancellation(self.linear)):
            notes.append(warning)
        return notes

    @property
    def warnings(self) -> list[str]:
        """Why these weights are not what the model was after, if they are not."""
        if self.record is None:
            return []
        if self.record != self.run.reported():
            return [f"These are the weights at step {self.step:,}, part of the way through a run."]
        return [sentence] if (sentence := self.run.shortfall) else []

    @property
    def digits(self) -> int:
        """Significant digits to print of each weight: more, the more the terms cancel."""
        return caveats.digits_to_print(self.linear, self.hypothesis.theta)


def by_output(weights: Array) -> Array:
    """(p, k) as users see it: (p,) for one output and (k, p) for several."""
    return weights[:, 0] if weights.shape[1] == 1 else weights.T

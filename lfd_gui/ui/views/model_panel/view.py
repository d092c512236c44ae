"""The panel itself: the method, its strength, the conventions and the overlays."""

from collections.abc import Hashable

from PySide6.QtGui import QPalette

from lfd_gui.document import edits
from lfd_gui.document.analysis.notices import Notice
from lfd_gui.document.result import Result, ShownWeights, scores
from lfd_gui.model.settings import Direct, LocallyWeighted, Solver, without_placed_start
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import View
from lfd_gui.ui.state.view_state import Pin
from lfd_gui.ui.style.naming import model_title
from lfd_gui.ui.style.notation import E_IN, error_text
from lfd_gui.ui.views.model_panel.basis_controls import BasisControls
from lfd_gui.ui.views.model_panel.solver_controls import SolverControls
from lfd_gui.ui.widgets.controls import Chooser, NumberBox, Segments, button, checkbox
from lfd_gui.ui.widgets.layouts import Form, boxed, column, reveal
from lfd_gui.ui.widgets.slider import Slider, decades
from lfd_gui.ui.widgets.texts import heading, label, notated

_METHODS = {
    "ols": ("OLS", "Ordinary least squares"),
    "ridge": ("Ridge", "Least squares with a penalty λ on the size of the weights"),
    "lwr": ("LWR", "Locally weighted regression: a new line for every query"),
}
_SCALES = {"none": "None", "standard": "Standard", "minmax": "Min–max"}
_COSTS = {"half-sum": "½ sum", "half-mean": "½ mean", "mean": "Mean"}
_INTERCEPTS = {(True, False): "Free", (True, True): "Penalised", (False, False): "Off"}


class ModelPanel(View):
    follows = Topic.DOCUMENT | Topic.RESULT | Topic.VIEW
    skips_frames = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._last_ridge = 0.1
        self._last_solver: Solver = Direct()
        self._form, self._folded = form, folded = Form(), Form()
        self._method = form.add("", Segments("method", _METHODS))
        self._basis = BasisControls(store, form)
        tip = "The ridge penalty λ: the larger, the smaller the weights. 0 is plain least squares."
        self._ridge = form.add("λ", Slider("lambda", tip, 1e-8, 1e4, zero=True))
        tip = "The bandwidth τ: how far from a query points still count"
        self._tau = form.add("τ", Slider("tau", tip, 0.01, 10))
        tip = "Bring the columns of X to one size. It changes descent and ridge, but not OLS."
        self._scale = form.add("Scaling", Chooser("scaling", tip, _SCALES))
        tip = "Whether there is a θ₀, and whether ridge penalises it as Learning From Data does"
        self._intercept = folded.add("Intercept", Chooser("intercept", tip, _INTERCEPTS))
        tip = "The factor before the summed squares in J: ½, 1/2m or 1/m. It changes what α means."
        self._cost = folded.add("Cost", Chooser("cost", tip, _COSTS))
        self._solver = SolverControls(store, form, folded)
        tip = "Decides shuffles, splits and the perceptron’s choices"
        self._seed = folded.add("Seed", NumberBox("seed", tip, whole=True))
        self._more = boxed(folded)
        self._more.hide()
        self._unfold = button("More options", "more", "Conventions and rare options", self._fold)
        tip = "Draw each point’s distance from the fit"
        self._residuals = checkbox(
            "Residuals", "residuals", tip, lambda on: store.show(residuals=on)
        )
        tip = "Draw each weighted term θⱼφⱼ(x); they add up to the fit"
        self._functions = checkbox(
            "Basis functions", "basis-functions", tip, lambda on: store.show(basis_functions=on)
        )
        self._pin = checkbox(
            "Pin this fit", "pin", "Keep this fit, to compare with the next", self._set_pin
        )
        self._credit = label(wrap=True)
        self._credit.setObjectName("credit")
        self._credit.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        shown = heading("Show"), self._residuals, self._functions, self._pin
        self.setLayout(
            column(
                heading("Model"),
                form,
                self._unfold,
                self._more,
                *shown,
                None,
                self._credit,
                margin=10,
            )
        )
        self._connect()

    def _connect(self) -> None:
        store = self.store
        self._method.chosen.connect(self._choose_method)
        self._ridge.moved.connect(lambda value, gesture: store.set(gesture, ridge=value))
        self._tau.moved.connect(self._set_tau)
        self._scale.chosen.connect(lambda scale: store.set(scale=scale))
        self._cost.chosen.connect(lambda cost: store.set(cost=cost))
        self._intercept.chosen.connect(self._choose_intercept)
        self._seed.entered.connect(lambda seed: store.set(seed=seed))
        for box in self.findChildren(NumberBox):
            box.refused.connect(lambda text: store.tell(Notice(text, "error")))

    def refresh(self, topic: Topic) -> None:
        store, settings = self.store, self.store.document.settings
        solver, curve = settings.solver, not settings.classes
        linear = not isinstance(solver, LocallyWeighted)
        if topic & Topic.WORKSPACE:
            self._last_solver = Direct()
        self._last_ridge = settings.ridge or self._last_ridge
        self._method.show_value("lwr" if not linear else "ridge" if settings.ridge else "ols")
        self._basis.refresh(linear)
        if topic & Topic.RESULT:
            self._basis.point_at_failure()
        self._solver.refresh(linear)
        self._form.reveal(self._ridge, linear)
        self._form.reveal(self._tau, not linear)
        self._folded.reveal(self._intercept, linear)
        self._folded.reveal(self._cost, linear)
        self._ridge.show_value(settings.ridge)
        if isinstance(solver, LocallyWeighted):
            self._tau.set_range(*decades(_extent(store.result), -3, 0))
            self._tau.show_value(solver.tau)
        self._scale.show_value(settings.scale)
        self._cost.show_value(settings.cost)
        self._intercept.show_value(
            (settings.intercept, settings.intercept and settings.penalize_intercept)
        )
        self._seed.show_value(settings.seed)
        reveal(
            {
                self._method.buttons["lwr"]: curve,
                self._residuals: curve,
                self._functions: curve and linear,
            }
        )
        self._residuals.setChecked(store.view_state.residuals)
        self._functions.setChecked(store.view_state.basis_functions)
        self._pin.setChecked(store.view_state.pin_on(store.document.data) is not None)
        data = store.document.data
        dated = any(data.table[name].kind == "date" for name in data.inputs)
        notes = ["Dates count days since 1970-01-01."] * dated
        self._credit.setText("\n".join(notes + [f"Data: {data.credit}"] * bool(data.credit)))

    def _fold(self) -> None:
        self._more.setVisible(self._more.isHidden())
        notated(self._unfold, "More options" if self._more.isHidden() else "Fewer options")

    def _choose_method(self, method: str) -> None:
        solver = self.store.document.settings.solver
        local = isinstance(solver, LocallyWeighted)
        if method != "lwr":
            ridge = self._last_ridge if method == "ridge" else 0.0
            self.store.set(solver=self._last_solver if local else solver, ridge=ridge)
        elif not local:
            self._last_solver = without_placed_start(self.store.document.settings).solver
            self._set_tau(min(max(float(f"{_extent(self.store.result) / 10:.1g}"), 1e-100), 1e100))

    def _set_tau(self, tau: float, gesture: Hashable = None) -> None:
        self.store.edit(lambda d: edits.with_settings(d, solver=LocallyWeighted(tau)), gesture)

    def _choose_intercept(self, choice: tuple[bool, bool]) -> None:
        if not self.store.set(intercept=choice[0], penalize_intercept=choice[1]):
            self.refresh(Topic.DOCUMENT)

    def _set_pin(self, pinned: bool) -> None:
        pin = _pin_of(self.store) if pinned else None
        self.store.show(pin=pin)
        self._pin.setChecked(pin is not None)


def _pin_of(store: Store) -> Pin | None:
    """The h of the equation on screen: the optimum or, once playing, θᵏ or the pocket."""
    result, player = store.result, store.player
    if not result.fit:
        return None
    document, run = result.document, result.run
    shown_weights = ShownWeights.of(result, player.record if player.started else None)
    parts, e_in = [model_title(document.settings)], result.scores.e_in
    if run and shown_weights.step:
        step = f"step {run.steps[min(player.record, len(run) - 1)]:,}"
        parts.append(f"pocket at {step}" if shown_weights.pocket else step)
        e_in = scores(document, result.fit, shown_weights.meant, quick=True).e_in
    if e_in is not None:
        parts.append(f"{E_IN} {error_text(e_in, document.settings.classes)}")
    return Pin(
        ", ".join(parts), Pin.task_of(document.data), shown_weights.meant or result.fit.signal
    )


def _extent(result: Result) -> float:
    """The widest range of any input, in the units that τ is in."""
    if not result.fit:
        return 1.0
    low, high, *_ = result.fit.sample.summary
    return float(((high - low) / result.fit.sample.spread(result.fit.settings.scale)).max()) or 1.0

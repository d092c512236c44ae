"""Every setting of the model, made from the declarations and showing only those that apply."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from lfd_gui.document import edits
from lfd_gui.document.document import Document
from lfd_gui.model.catalogue import models
from lfd_gui.model.catalogue.ranges import extent
from lfd_gui.model.catalogue.words import PROCEDURES, vocabulary
from lfd_gui.model.data.tasks import TASKS
from lfd_gui.model.errors import InputError
from lfd_gui.model.features import BASES
from lfd_gui.model.features.basis import Basis
from lfd_gui.model.features.kernels import KERNELS
from lfd_gui.model.parameters import Param, declared
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import Direct
from lfd_gui.model.solvers.procedure import Procedure
from lfd_gui.model.typed_surface import SURFACE_SOLVERS
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.views.model_panel.model_buttons import ModelButtons
from lfd_gui.ui.views.model_panel.special_fields import SPECIAL_FIELDS, ready_made_terms
from lfd_gui.ui.widgets.controls import Chooser, checkbox
from lfd_gui.ui.widgets.layouts import Form
from lfd_gui.ui.widgets.parameter_form import Field, SliderField, field_for
from lfd_gui.ui.widgets.slider import decades

_BASES = {kind.name(): kind for kind in BASES}
_KERNELS = {kind.name(): kind for kind in KERNELS}
_SOLVERS = {kind.name(): kind for kind in PROCEDURES}
_LASSO_SPAN = 1e-5  # from the λ₁ that leaves no weight down to the left end of its slider


class SettingsForm:
    """The controls of the model's settings.

    `main` holds the rows that are always in view, and `folded` the rare ones. A parameter's row is
    made when it first applies, and `added` is then called.
    """

    def __init__(self, store: Store, added: Callable[[], object]) -> None:
        self._store = store
        self._added = added
        self.main = Form()
        self.folded = Form()
        self._places: dict[str, tuple[Param, int]] = {}
        self._fields: dict[str, Field] = {}
        self._last_bases: dict[str, Basis] = {}
        self._last_values: dict[str, Any] = {}  # the user's penalties, while they are off
        self._last_scale: str | None = None
        self._last_solver: Procedure = Direct()
        self._offers_lasso = False  # its slider outlasts a slide to 0, until a model is chosen

        self._models = {task: ModelButtons(task) for task in TASKS}
        for buttons in self._models.values():
            self.main.add("", buttons).chosen.connect(self._choose_model)
        titles = {"none": "None"} | {name: kind.title for name, kind in _KERNELS.items()}
        tip = "A product K(x, x′) that stands for terms which are never written out"
        self._kernel = self.main.add("Kernel", Chooser("kernel", tip, titles))
        self._kernel.chosen.connect(self._choose_kernel)
        self._reserve(*vocabulary("kernel").values())
        titles = {name: kind.title for name, kind in _BASES.items()}
        self._basis = self.main.add(
            "Basis", Chooser("basis", "The terms φ(x) that θ weighs", titles)
        )
        self._basis.chosen.connect(self._choose_basis)
        # What shapes the model comes first, and then how its weights are found.
        of_solvers = list(vocabulary("solver").values())
        of_settings = list(vocabulary().values())
        self._reserve(
            *vocabulary("basis").values(), vocabulary()["by"], *vocabulary("loss").values()
        )
        self._reserve(*(param for param in of_settings + of_solvers if param.simplest))
        self._reserve(*(param for param in of_settings if param.name != "seed"))
        self._solver = self.main.add("Solver", Chooser("solver", "How θ is found"))
        self._solver.chosen.connect(self._choose_solver)
        self._reserve(*(param for param in of_solvers if param.name != "start"))
        self._reserve(*of_solvers, *of_settings)
        tip = "Add the penalty λ₁, which sets some weights to exactly 0"
        self._lasso = self.folded.add("", checkbox("Lasso", "with-lasso", tip, self._switch_lasso))

    def refresh(self, topic: Topic) -> None:
        settings = self._store.document.settings
        if topic & Topic.WORKSPACE:
            self._last_solver = Direct()
            self._offers_lasso = False
        if topic & Topic.WORKSPACE or settings.scale != self._last_scale:
            self._last_scale = settings.scale
            self._last_values.clear()  # what suits data of one size is no guide to another
        self._offers_lasso |= bool(settings.lasso)
        self._remember(settings)
        has_data = not self._store.document.surface
        for task, buttons in self._models.items():
            self.main.reveal(buttons, has_data and task == settings.task.kind)
        self._models[settings.task.kind].show_value(models.model_name(settings))
        kernel = settings.members.get("kernel")
        self.main.reveal(self._kernel, models.offers_kernel(settings))
        self._kernel.show_value(kernel.name() if kernel else "none")
        self.main.reveal(self._basis, has_data and "basis" not in settings.ignored)
        self._basis.show_value(settings.basis.name())
        solvers = models.solvers_on_offer(settings) if has_data else SURFACE_SOLVERS
        self.main.reveal(self._solver, settings.solver.name() in solvers)
        self._solver.offer({name: kind.title for name, kind in solvers.items()})
        self._solver.show_value(settings.solver.name())
        self.folded.reveal(self._lasso, has_data and models.offers_lasso(settings))
        self._lasso.setChecked(self._offers_lasso)
        self._show_fields(settings)

    def _reserve(self, *params: Param) -> None:
        for param in params:
            has_own_row = SPECIAL_FIELDS.get(param.control, Field) is not None
            if has_own_row and param.control not in self._places:
                self._places[param.control] = param, self._form_of(param).reserve()

    def _make_fields(self, controls: set[str]) -> None:
        missing = controls & self._places.keys() - self._fields.keys()
        for control in missing:
            param, place = self._places[control]
            special = SPECIAL_FIELDS.get(control)
            change = partial(self._set, param.name)
            field = special(param, change, self._store) if special else field_for(param, change)
            self._fields[control] = field
            self._form_of(param).add(field.caption, field.widget, place)
        if missing:
            self._added()

    def _form_of(self, param: Param) -> Form:
        return self.folded if param.folded else self.main

    def _show_fields(self, settings: Settings) -> None:
        fit = self._store.result.linear
        automatic = fit.automatic(self._store.view_state.output % fit.sample.outputs) if fit else {}
        shown = {param.control for param in models.worth_showing(settings, self._offers_lasso)}
        if self._store.document.surface:  # the start has its own box, above the map
            shown = {param.control for param in declared(type(settings.solver)).values()}
            shown.discard("start")
        elif not (settings.by or self._store.document.data.groupings):
            shown.discard("by")
        self._make_fields(shown)
        for control, field in self._fields.items():
            param = field.param
            self._form_of(param).reveal(field.widget, control in shown)
            if control not in shown:
                continue
            if isinstance(field, SliderField) and param.slider and param.unit in ("x", "y", "1/x²"):
                low, high = (end * self._extent(param) for end in param.slider)
                field.widget.set_range(decades(low, 0, 0)[0], decades(high, 0, 0)[1])
            if isinstance(field, SliderField) and param.unit == "lasso" and fit:
                top = decades(self._extent(param), 0, 0)[1]
                field.widget.set_range(top * _LASSO_SPAN, top)
            field.show(settings.value_of(param.name), automatic.get(param.name))

    def _remember(self, settings: Settings) -> None:
        self._last_bases[settings.basis.name()] = settings.basis
        for name in models.PENALTIES:
            value = settings.value_of(name)
            if self._store.workspace.suggestions.includes(name, value):
                self._last_values.pop(name, None)
            elif value:
                self._last_values[name] = value

    def _extent(self, param: Param) -> float:
        fit = self._store.result.fit
        return extent(param, fit.sample, fit.settings) if fit else 1.0

    def _usual(self, param: Param) -> Any:
        if param.control == "terms":
            return ready_made_terms(self._store)[0]
        suggestions = self._store.workspace.suggestions
        return self._last_values.get(param.name) or suggestions.suggest(param, self._store.document)

    def _set(self, name: str, value: Any, gesture: Hashable) -> InputError | None:
        """Change a parameter. If that is refused, put its control back and give the reason."""
        refusal: InputError | None = None
        suggestions = self._store.workspace.suggestions
        note = suggestions.note_typed if gesture is None else suggestions.note_slid
        note(name, value)

        def edit(document: Document) -> Document:
            nonlocal refusal
            if name not in document.settings.parameters():  # its row is on the way out
                return document
            try:
                return edits.with_value(document, name, value)
            except InputError as error:
                refusal = error
                raise

        if not self._store.edit(edit, gesture):
            self.refresh(Topic.DOCUMENT)
        return refusal

    def _switch_lasso(self, on: bool) -> None:
        self._store.set(lasso=self._usual(declared(Settings)["lasso"]) if on else 0.0)
        self._offers_lasso = False
        self.refresh(Topic.DOCUMENT)

    def _choose_basis(self, name: str) -> None:
        basis = self._last_bases.get(name) or models.new_member(_BASES[name], self._usual)
        if not self._store.set(basis=basis):
            self.refresh(Topic.DOCUMENT)

    def _choose_kernel(self, name: str) -> None:
        kernel = models.new_member(_KERNELS[name], self._usual) if name in _KERNELS else None
        if not self._store.set(solver=self._store.document.settings.with_kernel(kernel).solver):
            self.refresh(Topic.DOCUMENT)

    def _choose_solver(self, name: str) -> None:
        present = self._store.document.settings.solver
        if not self._store.set(solver=models.solver_after(present, _SOLVERS[name], self._usual)):
            self.refresh(Topic.DOCUMENT)

    def _choose_model(self, name: str) -> None:
        settings = self._store.document.settings
        self._last_solver = models.chosen_solver(settings.without_placed_start(), self._last_solver)
        self._store.edit(
            lambda document: edits.with_model(
                document, models.as_model(settings, name, self._usual, self._last_solver)
            )
        )
        self._offers_lasso = False
        self.refresh(Topic.DOCUMENT)

"""Keeping runs and pinning models beside the present one. Each is settings in a slot."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from lfd_gui.document.document import MOST_KEPT, Document, Kept, Pin
from lfd_gui.document.edits import with_model, with_start
from lfd_gui.model.errors import InputError
from lfd_gui.model.parameters import changed
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import Adam, Batch, MiniBatch, Momentum, Newton, Stochastic
from lfd_gui.model.solvers.procedure import Procedure
from lfd_gui.model.solvers.solver import Solver

K = TypeVar("K", bound=Kept)

_BY_ROWS: tuple[type[Solver], ...] = Batch, Stochastic, MiniBatch
_OPTIMISERS: tuple[type[Solver], ...] = Batch, Momentum, Adam, Newton


def entrants(document: Document) -> tuple[Kept, ...]:
    """The kept runs and, in a race, the other racers for which there is room."""
    if not document.race:
        return document.kept
    return _joined(document.kept, racers(document.settings, not document.surface))[:MOST_KEPT]


def racers(settings: Settings, has_rows: bool = True) -> list[Settings]:
    """The runs to race this one against, each from its start and at an automatic rate.

    Plain descent meets the descents that use other numbers of rows, and any other optimiser meets
    the optimisers. The perceptron and the pocket meet the run from their other start.
    """
    solver = settings.solver
    start = solver.get("start")
    others: list[Procedure] = []
    if solver.descends:
        team = _BY_ROWS if has_rows and type(solver) in _BY_ROWS else _OPTIMISERS
        others = [kind(start=start) for kind in team if kind is not type(solver)]
    elif start is not None:
        others = [changed(solver, start="zero" if start == "regression" else "regression")]
    return [
        changed(settings, solver=other)
        for other in others
        if not other.refusal(settings.loss, settings.lasso)
    ]


def keep(document: Document) -> Document:
    """Keep the present run, so that it stays on the plots when the settings change."""
    if not document.settings.has_run:
        raise InputError("There is no run to keep. Choose a solver that takes steps.")
    if any(kept.settings == document.settings for kept in document.kept):
        raise InputError("This run is kept already. Change α, the solver or the start for another.")
    return _with_kept(document, _joined(document.kept, [document.settings]))


def forget(document: Document, slot: int) -> Document:
    """Remove one run. If it was a racer the race ends, and the other racers stay as kept runs."""
    if any(kept.slot == slot for kept in document.kept):
        return replace(document, kept=_without(document.kept, slot))
    return replace(document, kept=_without(entrants(document), slot), race=False)


def forget_all(document: Document) -> Document:
    return replace(document, kept=(), race=False)


def return_to(document: Document, slot: int) -> Document:
    """Make a kept run the present one. It stays kept."""
    chosen = next((kept for kept in entrants(document) if kept.slot == slot), None)
    return with_model(document, chosen.settings) if chosen else document


def with_race(document: Document, race: bool) -> Document:
    if race and len(document.kept) == MOST_KEPT:
        raise InputError(f"There is no room for a race beside {MOST_KEPT} kept runs. Remove some.")
    return document if race == document.race else replace(document, race=race)


def with_each(document: Document, name: str, values: Sequence[float]) -> Document:
    """A kept run for each value of a parameter; the last is the present one.

    They take the place of the kept runs that differ from them in that parameter alone.
    """
    family = [document.settings.with_value(name, value) for value in values]

    def is_of_family(settings: Settings) -> bool:
        return name in settings.parameters() and settings.with_value(name, values[0]) == family[0]

    others = tuple(kept for kept in document.kept if not is_of_family(kept.settings))
    return _with_kept(with_model(document, family[-1]), _joined(others, family))


def with_shared_start(document: Document, start: tuple[float, ...]) -> Document:
    """Move the present run's start, and that of each kept run which began at the same place."""
    present = document.settings

    def moved(kept: Kept) -> Kept:
        together = kept.settings.solver.get("start") == present.solver.get("start")
        if together and same_weights(kept.settings, present):
            return replace(kept, settings=kept.settings.with_value("start", start))
        return kept

    return replace(with_start(document, start), kept=tuple(map(moved, document.kept)))


def present_pin(document: Document) -> Pin | None:
    """The pin of the present model, if it has one."""
    present = document.way.roles.inputs, document.settings.effective
    return next((p for p in document.pins if (p.inputs, p.settings.effective) == present), None)


def pin(document: Document, step: int | None = None) -> Document:
    if present_pin(document):
        return document
    if len(document.pins) == MOST_KEPT:
        raise InputError(
            f"At most {MOST_KEPT} models can be pinned. Remove one in the Compare tab."
        )
    new = Pin(document.settings, _free_slot(document.pins), document.data.inputs, step)
    return replace(document, pins=tuple(sorted([*document.pins, new], key=lambda p: p.slot)))


def unpin(document: Document, slot: int) -> Document:
    others = _without(document.pins, slot)
    return document if others == document.pins else replace(document, pins=others)


def same_weights(one: Settings, other: Settings) -> bool:
    """Whether each weight multiplies the same scaled term in both."""
    return one.columns_of_X == other.columns_of_X


def _free_slot(kept: Sequence[Kept]) -> int:
    """The first, so that nothing ever changes its colour or its letter."""
    return min(set(range(len(kept) + 1)) - {each.slot for each in kept})


def _without(kept: Sequence[K], slot: int) -> tuple[K, ...]:
    return tuple(each for each in kept if each.slot != slot)


def _joined(kept: tuple[Kept, ...], more: Iterable[Settings]) -> tuple[Kept, ...]:
    for settings in more:
        if all(each.settings != settings for each in kept):
            kept += (Kept(settings, _free_slot(kept)),)
    return kept


def _with_kept(document: Document, kept: tuple[Kept, ...]) -> Document:
    if len(kept) > MOST_KEPT:
        raise InputError(f"At most {MOST_KEPT} runs can be kept, and this would make {len(kept)}.")
    return replace(document, kept=kept)

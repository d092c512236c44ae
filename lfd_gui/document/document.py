"""What the user is working on, as one frozen value."""

from dataclasses import dataclass, replace

from lfd_gui.document.data import NO_ROLES, Data, Roles, task_with
from lfd_gui.model.errors import InputError
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array, Indices, lazy
from lfd_gui.model.typed_surface import objective_for

MOST_KEPT = 6  # runs, and as many pins


@dataclass(frozen=True)
class TypedSurface:
    """J(u, v) as it was typed, the ranges of u and v worth showing, and a place to start from."""

    formula: str
    across: tuple[float, float]
    up: tuple[float, float]
    start: tuple[float, float]
    title: str = "Typed surface"


@dataclass(frozen=True, eq=False)
class DraggedRows:
    """Rows in mid-drag and their present values by column name. The table still has the old ones,
    so that a frame of the drag copies none of it."""

    rows: Indices
    values: dict[str, Array]


@dataclass(frozen=True)
class Kept:
    """Settings kept for comparison, such as a run's. The `slot`, from 0 to 5, gives a colour."""

    settings: Settings
    slot: int


@dataclass(frozen=True)
class Pin(Kept):
    """A kept model, which has inputs of its own. With a `step`, it stops there."""

    inputs: tuple[str, ...]
    step: int | None = None


@dataclass(frozen=True)
class Way:
    """All that goes with seeing a table one way: as a curve, or as classes."""

    roles: Roles
    settings: Settings
    kept: tuple[Kept, ...] = ()
    race: bool = False
    pins: tuple[Pin, ...] = ()


@dataclass(frozen=True, eq=False)
class Document:
    """A model of a table, or runs down a typed surface.

    The `kept` runs are drawn beside the present one, and in a `race` so are its rivals.
    The `pins` are other models of the same outputs. The `other_way` is the table as it was last
    seen as classes if this is a curve, or as a curve if these are classes.
    """

    subject: Data | TypedSurface
    settings: Settings
    dragged: DraggedRows | None = None
    kept: tuple[Kept, ...] = ()
    race: bool = False
    pins: tuple[Pin, ...] = ()
    other_way: Way | None = None

    def __post_init__(self) -> None:
        if isinstance(self.subject, TypedSurface):
            for settings in (self.settings, *(each.settings for each in self.kept)):
                objective_for(self.subject.formula, settings.solver)  # which refuses a bad pair
            return
        if self.settings.task != task_with(self.data.labels):
            raise InputError("Classes need a positive label, and a curve takes none.")
        if any(each.settings.task != self.settings.task for each in self.kept + self.pins):
            raise InputError("Models of classes and models of a curve cannot be compared.")
        if self.other_way and self.other_way.settings.task.name == self.settings.task.name:
            raise InputError("A table is seen once as a curve, and once as classes.")

    @lazy
    def data(self) -> Data:
        if isinstance(self.subject, TypedSurface):
            raise InputError("A typed surface has no table of data.")
        return self.subject

    @lazy
    def surface(self) -> TypedSurface | None:
        return self.subject if isinstance(self.subject, TypedSurface) else None

    @property
    def title(self) -> str:
        return self.subject.title

    @property
    def rows(self) -> int:
        return 0 if self.surface else len(self.data.table)

    def has_subject_of(self, other: "Document") -> bool:
        """Whether both are of one surface or the very same rows, whatever their roles."""
        if self.surface or other.surface:
            return self.surface == other.surface
        return self.data.has_rows_of(other.data)

    @property
    def way(self) -> Way:
        return Way(
            NO_ROLES if self.surface else self.data.roles,
            self.settings,
            self.kept,
            self.race,
            self.pins,
        )

    @property
    def keepsakes(self) -> tuple[Kept, ...]:
        """The kept runs and the pins of both ways."""
        other = self.other_way
        return self.kept + self.pins + (other.kept + other.pins if other else ())

    def turned(self) -> "Document":
        """The same table the other way, as that was left."""
        way = self.other_way
        assert way is not None
        data = replace(self.data, **way.roles._asdict())
        return Document(data, way.settings, None, way.kept, way.race, way.pins, self.way)

    @classmethod
    def of(cls, data: Data) -> "Document":
        """Plain least squares on this data."""
        return cls(data, Settings(task=task_with(data.labels)))

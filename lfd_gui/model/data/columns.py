"""What the columns of x are called and which are categories."""

from dataclasses import dataclass

from lfd_gui.model.data.categories import Category
from lfd_gui.model.data.column_type import ColumnType


@dataclass(frozen=True)
class InputColumns:
    """An array has no `names`, and one of plain numbers no `types` either."""

    names: tuple[str, ...] = ()
    categories: tuple[Category, ...] = ()
    types: tuple[ColumnType, ...] = ()

    @property
    def numeric_names(self) -> tuple[str, ...]:
        places = {category.place for category in self.categories}
        return tuple(name for place, name in enumerate(self.names) if place not in places)

    def category_at(self, place: int) -> Category | None:
        return next((each for each in self.categories if each.place == place), None)


UNNAMED = InputColumns()

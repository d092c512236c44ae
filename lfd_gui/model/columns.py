"""What the columns of x are called and which are categories, and what that makes of a basis."""

from dataclasses import dataclass

from lfd_gui.model.bases import Linear
from lfd_gui.model.bases.basis import Basis
from lfd_gui.model.bases.with_categories import WithCategories
from lfd_gui.model.categories import Category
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

    def apply(self, basis: Basis, intercept: bool) -> Basis:
        """The basis for these columns: it knows their names, and codes the categories."""
        numeric = self.numeric_names
        basis = basis.named(numeric, [category.name for category in self.categories])
        if not self.categories:
            return basis
        if not numeric and basis.takes(0):
            basis = Linear()  # there is nothing to transform
        return WithCategories(basis, self.categories, len(self.names), intercept)


UNNAMED = InputColumns()

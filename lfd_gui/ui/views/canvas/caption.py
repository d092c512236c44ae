"""The words for what a picture of the fit cannot show: where the other inputs stand."""

from lfd_gui.document.data import Data
from lfd_gui.document.points import split
from lfd_gui.model.support.number_text import number
from lfd_gui.results.wording import column_title
from lfd_gui.ui.state.view_state import ViewState
from lfd_gui.ui.views.canvas.projection import Projection, standing_values


def standing_phrase(data: Data, view_state: ViewState, projection: Projection) -> str:
    """Such as "sex = female": where the inputs stand that the picture does not show."""
    shown = projection.across, projection.up, projection.colour_by
    hidden = [(place, name) for place, name in enumerate(data.inputs) if name not in shown]
    if not (projection.editable and hidden):
        return ""
    columns = split(data).train.columns
    fixed = dict(view_state.fixed)
    phrases = []
    at_mean = []
    for place, name in hidden:
        category = columns.category_at(place)
        if category and category.levels:
            phrases.append(f"{column_title(name)} = {_level(data, view_state, place)}")
        elif name in fixed:
            phrases.append(f"{column_title(name)} = {number(fixed[name])}")
        else:
            at_mean.append(column_title(name))
    if at_mean:
        phrases.append(f"mean {at_mean[0]}" if len(at_mean) == 1 else "the other inputs’ means")
    return ", ".join(phrases)


def _level(data: Data, view_state: ViewState, place: int) -> str:
    category = split(data).train.columns.category_at(place)
    assert category is not None
    return category.levels[category.codes.index(int(standing_values(data, view_state)[place]))]

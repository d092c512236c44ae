"""The words for what a picture of the fit cannot show: where the other inputs stand."""

from lfd_gui.document.data.points import split
from lfd_gui.document.document import Data
from lfd_gui.ui.state.view_state import ViewState
from lfd_gui.ui.style.naming import column_title
from lfd_gui.ui.style.notation import number
from lfd_gui.ui.views.canvas.projection import Projection


def standing_phrase(data: Data, view_state: ViewState, projection: Projection) -> str:
    """Such as "sex = female": where the inputs stand that the picture does not show."""
    shown = projection.across, projection.up, projection.colour_by
    hidden = [(place, name) for place, name in enumerate(data.inputs) if name not in shown]
    if not (projection.editable and hidden):
        return ""
    columns = split(data).train.columns
    held = dict(view_state.held)
    phrases = []
    at_mean = []
    for place, name in hidden:
        category = columns.category_at(place)
        if category and category.levels:
            levels = dict(zip(category.codes, category.levels, strict=True))
            level = levels.get(int(held.get(name, -1)), category.levels[0])
            phrases.append(f"{column_title(name)} = {level}")
        elif name in held:
            phrases.append(f"{column_title(name)} = {number(held[name])}")
        else:
            at_mean.append(column_title(name))
    if at_mean:
        phrases.append(f"mean {at_mean[0]}" if len(at_mean) == 1 else "the other inputs’ means")
    return ", ".join(phrases)

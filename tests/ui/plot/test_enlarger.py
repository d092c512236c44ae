"""Any picture fills the window, and comes back."""

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from lfd_gui.model.support.number_text import number
from lfd_gui.ui.plot import Plot
from lfd_gui.ui.plot.pictures import Picture
from lfd_gui.ui.widgets.texts import Readout
from lfd_gui.ui.window.tabs import TABS
from tests.ui.user import LEFT, NO_BUTTON, send


def double_click_title(user, picture):
    surface = picture.viewport() if isinstance(picture, Plot) else picture
    send(surface, QEvent.Type.MouseButtonDblClick, QPoint(30, 8), LEFT, LEFT)
    user.settle()


def fills(user, picture):
    return picture.isVisible() and picture.width() == 1280 and picture.height() > 560


def pictures(user):
    widgets = user.window.findChildren(QWidget)
    return [widget for widget in widgets if widget.isVisible() and isinstance(widget, Picture)]


def places(user):
    """Where the pictures come to rest: the room is shared out over several turns of events."""
    for _ in range(6):
        user.settle()
    return {picture: picture.geometry() for picture in pictures(user)}


def there_and_back(user):
    before = places(user)
    for picture in before:
        double_click_title(user, picture)
        assert fills(user, picture), picture.objectName()
        double_click_title(user, picture)
        assert places(user) == before, picture.objectName()


def test_every_picture_of_every_tab(user):
    for tab in TABS:
        if tab.applies(user.store.document):
            user.open_tab(tab.name)
            there_and_back(user)


@pytest.mark.parametrize("page", ["conditioning", "size", "surface"])
def test_workings_pages(user, page):
    user.open_tab("working")
    user.click(f"working-page-{page}")
    there_and_back(user)


def test_the_key_takes_the_plot_under_the_mouse_and_the_player_plays_on(user):
    plot = user["cost-curve"]
    QCursor.setPos(plot.mapToGlobal(plot.rect().center()))
    user.press("M")
    assert fills(user, plot)
    assert "Esc" in user.status
    drawn = dict(plot.marks)
    for _ in range(3):
        user.press("Tab")
        assert not user.window.enlarger.covers(user.window.focusWidget())
    user.press("Return")
    user.press("Right")
    user.press("Right")
    assert user.store.player.record == 2
    assert plot.marks != drawn
    cost = user.store.result.run.costs[2]
    footer = user["footer-cost"].parentWidget()
    said = [each.text for each in footer.findChildren(Readout)]
    assert said[0] == f"J = {number(cost)}" and said[1].startswith("k = 2 of")
    user.press("Space")
    assert user.store.player.playing
    user.press("Space")
    user.press("Esc")
    assert not fills(user, plot)
    assert "Esc" not in user.status


def test_a_full_canvas_takes_clicks_and_a_double_click_in_it_is_no_way_back(user):
    canvas, count = user["canvas"], len(user.points)
    double_click_title(user, canvas)
    send(canvas.viewport(), QEvent.Type.MouseButtonDblClick, QPoint(200, 100), LEFT, LEFT)
    send(canvas.viewport(), QEvent.Type.MouseButtonRelease, QPoint(200, 100), LEFT, NO_BUTTON)
    user.settle()
    assert len(user.points) == count + 1
    assert fills(user, canvas)


def test_it_comes_back_when_its_view_is_put_away(user):
    plot = user["cost-curve"]
    double_click_title(user, plot)
    user.store.show(tab="working")
    user.settle()
    assert user.window.enlarger.picture is None
    user.open_tab("descent")
    assert plot.isVisible()
    assert plot.width() < 640

"""No exception leaves a method that Qt calls."""

import inspect
import pkgutil
import sys
from importlib import import_module

from PySide6.QtCore import QRectF, QSize, Qt
from shiboken6 import Shiboken

import lfd_gui.ui
from lfd_gui.ui.plot.axis import Ruler
from lfd_gui.ui.views.table.model import PointsModel
from lfd_gui.ui.widgets.controls import NumberBox


def overrides():
    """Our methods that hide one written in C++, in widgets and in graphics items alike."""
    for found in pkgutil.walk_packages(lfd_gui.ui.__path__, "lfd_gui.ui."):
        for _, cls in inspect.getmembers(import_module(found.name), inspect.isclass):
            if cls.__module__ != found.name or not issubclass(cls, Shiboken.Object):
                continue
            for name in dir(cls):
                method, *hidden = [vars(c)[name] for c in cls.__mro__ if name in vars(c)] or [None]
                ours = inspect.isfunction(method) and method.__module__.startswith("lfd_gui")
                if ours and any(map(inspect.ismethoddescriptor, hidden)) and name[0] != "_":
                    yield f"{cls.__name__}.{name}", method


def test_an_error_in_any_qt_override_is_reported_and_not_raised(monkeypatch):
    reported, escaped, methods = [], [], dict(overrides())
    monkeypatch.setattr(sys, "excepthook", lambda *error: reported.append(error))
    for name, method in methods.items():
        try:
            method()  # without its arguments, every method fails
        except TypeError:
            escaped.append(name)
    assert escaped == []
    assert len(reported) == len(methods)
    assert {"Window.closeEvent", "NumberBox.sizeHint", "Ruler.boundingRect"} <= set(methods)


def test_a_failed_override_answers_with_the_type_that_qt_expects(monkeypatch):
    monkeypatch.setattr(sys, "excepthook", lambda *_: None)
    assert NumberBox.sizeHint() == QSize()
    assert Ruler.boundingRect() == QRectF()
    assert PointsModel.flags() == Qt.ItemFlag.NoItemFlags
    assert (PointsModel.rowCount(), PointsModel.setData(), PointsModel.data()) == (0, False, None)

"""Remake the manual's pictures with the product itself: `python -m tests.pictures`."""

import time
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lfd_gui.document import edits
from lfd_gui.files.examples import example
from lfd_gui.model import Logistic
from lfd_gui.ui.files.film import film
from lfd_gui.ui.style.theme import Theme
from tests.benchmarks.stage import open_window

FOLDER = Path(__file__).parents[1] / "docs/pictures"


def film_descent(user):
    filmed = []
    film(user.window, user.store, FOLDER / "descent.gif", after=lambda: filmed.append(True))
    while not filmed:
        QApplication.processEvents()
        time.sleep(0.001)
    user.settle()


def logistic(user):
    user.load(edits.with_settings(example("noisy"), loss=Logistic()))
    user.open_tab("diagnostics")


def diagnostics(user):
    user.load(example("engel"))
    user.open_tab("diagnostics")


def race(user):
    user.click("mode-surface")
    user.menu("example-rosenbrock")
    user.open_tab("descent")
    user.click("race")
    user.press("End")


def digits(user):
    user.load(example("digits"))
    user.open_tab("digits")
    user.hover(*user.points.x[user.points.x[:, 0].argmax()])


def main():
    user = open_window()
    store = user.store
    user.window.resize(1100, 660)
    store.restyle(Theme(), store.notation)
    user.settle()
    film_descent(user)

    user.window.resize(1280, 720)
    for scene, dark in (logistic, False), (diagnostics, False), (race, True), (digits, True):
        store.restyle(Theme(dark=dark), store.notation)
        scene(user)
        QTest.qWait(500)  # a progress bar outlasts its work by a moment
        user.window.grab().save(str(FOLDER / f"{scene.__name__}.png"))
    store.close()


if __name__ == "__main__":
    main()

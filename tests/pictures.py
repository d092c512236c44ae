"""Remake the manual's pictures with the product itself: `python -m tests.pictures`."""

import time
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lfd_gui.document import edits
from lfd_gui.files.examples import example
from lfd_gui.model import SVM, RBFKernel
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


def kernel(user):
    svm = SVM(C=30, kernel=RBFKernel(gamma=3))
    user.load(edits.with_settings(example("xor", noise=0.03), solver=svm))
    user.open_tab("generalization")
    user.choose("study", "Validation map")


def diagnostics(user):
    user.load(edits.with_roles(example("penguins"), ("bill_length_mm",), ("bill_depth_mm",), None))
    user.choose("by", "Separately for each species")
    user.open_tab("diagnostics")


def lesson(user):
    user.menu("take-logistic-regression")
    user.press("PgDown")
    user.open_tab("diagnostics")


def main():
    user = open_window()
    store = user.store
    user.window.resize(1120, 700)
    store.restyle(Theme(), store.notation)
    user.settle()
    film_descent(user)

    user.window.resize(1280, 800)
    for scene, dark in (diagnostics, True), (kernel, True), (lesson, False):
        store.restyle(Theme(dark=dark), store.notation)
        scene(user)
        QTest.qWait(500)  # a progress bar outlasts its work by a moment
        user.window.grab().save(str(FOLDER / f"{scene.__name__}.png"))
    store.close()


if __name__ == "__main__":
    main()

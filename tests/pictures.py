"""Remake the README's pictures with the product itself: `python -m tests.pictures`."""

import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from lfd_gui.document.data.examples import example
from lfd_gui.ui.files.film import film
from lfd_gui.ui.style.theme import Theme
from tests.benchmarks.stage import open_window

DOCS = Path(__file__).parents[1] / "docs"


def main():
    user, filmed = open_window(), []
    store = user.store
    user.window.resize(1100, 660)
    store.restyle(Theme(), store.notation)
    user.settle()
    film(user.window, store, DOCS / "descent.gif", after=lambda: filmed.append(True))
    while not filmed:
        QApplication.processEvents()
        time.sleep(0.001)
    user.settle()

    user.window.resize(1280, 720)
    store.restyle(Theme(dark=True), store.notation)
    user.load(example("digits"))
    store.show(tab="digits")
    user.settle()
    user.hover(*user.points.x[user.points.x[:, 0].argmax()])
    user.window.grab().save(str(DOCS / "digits.png"))
    store.close()


if __name__ == "__main__":
    main()

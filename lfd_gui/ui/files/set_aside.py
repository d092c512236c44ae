"""The menu of work that is set aside, by which all of it stays within reach."""

from PySide6.QtWidgets import QMenu, QWidget

from lfd_gui.results.wording import counted
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.state.workspace import Workspace


class AsideMenu(QMenu):
    def __init__(self, parent: QWidget, store: Store) -> None:
        super().__init__("Return &To", parent)
        self._store = store
        self._listed: dict[str, str] | None = None  # texts, by the work's key
        self.setObjectName("aside-menu")
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        works = [work for work in reversed(self._store.parked) if not work.shelved]
        texts = {work.key: _description(work) for work in works}
        if texts == self._listed:
            return
        self._listed = texts
        self.clear()
        for index, (key, text) in enumerate(texts.items()):
            action = self.addAction(text.replace("&", "&&"))
            action.setObjectName(f"return-{index}-action")
            action.triggered.connect(lambda _=False, key=key: self._return_to(key))
        if not texts:
            self.addAction("No Work Is Set Aside").setEnabled(False)

    def _return_to(self, key: str) -> None:
        for work in self._store.parked:
            if work.key == key:
                self._store.return_to(work)
                return


def _description(work: Workspace) -> str:
    text = f"{work.title} – {counted(work.history.document.rows, 'row')}"
    return f"{text}, unsaved" if work.at_risk else text

"""The menu bar. Every command is an action with a name, which the toolbar and lessons can use."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow, QMenu

from lfd_gui.document import edits
from lfd_gui.document.data import RowSet
from lfd_gui.document.document import Document
from lfd_gui.document.points import split
from lfd_gui.model.data.tasks import CURVE
from lfd_gui.results.notices import Notice
from lfd_gui.ui.files import output
from lfd_gui.ui.files.commands import Files
from lfd_gui.ui.plot import Plot
from lfd_gui.ui.plot.enlarger import Enlarger
from lfd_gui.ui.state.store import NO_ROWS, Store, Topic
from lfd_gui.ui.style.notation import Notation

Key = QKeySequence.StandardKey
_WAY_BACK = "Press M or Esc to come back."
# How the names begin of the actions that mean nothing on a typed surface.
_NEED_DATA = (
    "copy-weights", "add", "brush", "erase", "select", "delete", "flip", "clear", "columns",
    "new-column", "rename-column", "validation-", "test-", "split-", "mark-", "no-test",
    "plot-", "table", "features", "predict",
)  # fmt: skip


class Menus:
    def __init__(
        self, window: QMainWindow, store: Store, files: Files, examples: QMenu, enlarger: Enlarger
    ) -> None:
        self._window = window
        self._store = store
        self._enlarger = enlarger
        self.actions: dict[str, QAction] = {}
        self._ticks: dict[str, Callable[[], bool]] = {}
        bar = window.menuBar()
        self._file_menu(bar.addMenu("&File"), files)
        self._edit_menu(bar.addMenu("&Edit"), files)
        self._data_menu(bar.addMenu("&Data"), files, examples)
        self._view_menu(bar.addMenu("&View"))
        self.lessons = bar.addMenu("&Lessons")
        self.lessons.addAction("Open Lesson…")  # until it is filled: macOS hides an empty menu
        self._help_menu(bar.addMenu("&Help"))
        store.changed.connect(self._follow)
        enlarger.changed.connect(self._follow_enlarger)
        self._follow(Topic.VIEW)

    def _add(
        self,
        menu: QMenu,
        name: str,
        text: str,
        run: Callable[[], object],
        keys: str | QKeySequence.StandardKey = "",
        tip: str = "",
        ticked: Callable[[], bool] | None = None,
    ) -> None:
        action = self.actions[name] = menu.addAction(text)
        action.setObjectName(f"{name}-action")
        action.setShortcuts(
            [QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys)
        )
        action.setToolTip(tip)
        action.triggered.connect(lambda: run())
        if ticked:
            action.setCheckable(True)
            action.triggered.connect(lambda: self._follow(Topic.VIEW))
            self._ticks[name] = ticked

    def _file_menu(self, menu: QMenu, files: Files) -> None:
        add = partial(self._add, menu)
        add("new", "&New", files.new, Key.New)
        add("open", "&Open…", files.choose_and_open, Key.Open)
        add("open-with-options", "Open with O&ptions…", files.choose_and_preview)
        menu.addMenu(files.recent_menu)
        menu.addMenu(files.aside_menu)
        add("save", "&Save", files.save, Key.Save)
        add("save-as", "Save &As…", files.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        add("export", "&Export…", files.export, "Ctrl+E", "Weights, tables, plots and animations")
        self.actions["export"].setIconText("Export…")
        add("copy-weights", "Copy &Weights", files.copy_weights, "Ctrl+Shift+C")
        menu.addSeparator()
        add("quit", "&Quit", self._window.close, "Ctrl+Q")
        QShortcut(QKeySequence("Ctrl+W"), self._window, self._window.close)

    def _edit_menu(self, menu: QMenu, files: Files) -> None:
        add = partial(self._add, menu)
        store = self._store
        add("undo", "&Undo", store.undo, Key.Undo, "Undo the last edit or setting")
        add("redo", "&Redo", store.redo, Key.Redo, "Redo what was undone")
        add("paste", "&Paste Table", files.paste, Key.Paste)
        menu.addSeparator()
        for tool, key in (("select", "S"), ("add", "A"), ("brush", "B"), ("erase", "E")):
            chosen = partial(lambda tool: store.view_state.tool == tool, tool)
            add(tool, f"{tool.title()} Tool", partial(store.show, tool=tool), key, ticked=chosen)
        menu.addSeparator()
        add(
            "select-all",
            "Select &All",
            lambda: store.select(split(store.document.data).rows),
            Key.SelectAll,
        )
        add("select-none", "Select &None", self._escape, "Esc")
        add("delete", "&Delete Selection", partial(self._edit_selection, edits.delete_rows))
        # The first is the one shown, and Backspace is the key that a Mac calls Delete.
        erasers = ("Backspace", "Del") if sys.platform == "darwin" else ("Del", "Backspace")
        self.actions["delete"].setShortcuts([QKeySequence(key) for key in erasers])
        add("flip", "&Flip Class", partial(self._edit_selection, edits.flip_labels), "F")
        add("clear", "&Clear", partial(store.edit_table, edits.clear), tip="Remove every point")

    def _data_menu(self, menu: QMenu, files: Files, examples: QMenu) -> None:
        add = partial(self._add, menu)
        store = self._store
        menu.addMenu(examples)
        add("columns", "&Columns and Classes…", files.choose_columns, "Ctrl+K")
        add("new-column", "Ne&w Column…", files.new_column, tip="Compute one, such as log(wage)")
        add("rename-column", "Re&name a Column…", files.rename_column)
        menu.addSeparator()
        self._held_out_items(menu, files, RowSet.VALIDATION, "&Validation", "V")
        self._held_out_items(menu, files, RowSet.TEST, "&Test", "T")
        add("no-test", "Train on &All Points", partial(store.edit_table, edits.train_on_all))
        menu.addSeparator()
        add("predict-file", "&Predict for a File…", files.predict_for_file)

    def _held_out_items(
        self, menu: QMenu, files: Files, part: RowSet, title: str, key: str
    ) -> None:
        """The ways to fill one set: a file, a rule, a seeded split and the selection."""
        add = partial(self._add, menu)
        store = self._store
        plain = title.replace("&", "")
        add(f"{part.word}-file", f"{title} Data from File…", partial(files.choose_held_out, part))
        add(f"{part.word}-rule", f"{plain} Data by Rule…", partial(files.hold_out_by_rule, part))
        share = menu.addMenu(f"{plain} Data by Split")
        for percent in (10, 20, 30, 50):
            split_off = partial(edits.split_off, fraction=percent / 100, part=part)
            name = f"split-{percent}" if part is RowSet.TEST else f"split-{part.word}-{percent}"
            self._add(
                share, name, f"{percent}% of the Points", partial(store.edit_table, split_off)
            )
        mark = partial(self._edit_selection, partial(edits.toggle_rows, part=part))
        add(f"mark-{part.word}", f"Mark Selection as {plain}", mark, key)
        menu.addSeparator()

    def _view_menu(self, menu: QMenu) -> None:
        add = partial(self._add, menu)
        store = self._store
        add("fit-view", "&Fit View", self._fit_view, "Ctrl+0", "Bring every point into view")
        add(
            "fill-window",
            "Plot Fills the &Window",
            lambda: self._enlarger.toggle(self._enlarger.pointed_at()),
            "M",
            "The plot under the mouse, as large as the window, and back",
            ticked=lambda: self._enlarger.picture is not None,
        )
        add(
            "hide-answer",
            "&Hide the Answer",
            lambda: store.show(hide_answer=not store.view_state.hide_answer),
            "H",
            "The optimum and the steps still to come, so that a class can guess",
            ticked=lambda: store.view_state.hide_answer,
        )
        kinds = menu.addMenu("&Canvas")
        titles = {
            "fit": "Fit",
            "plane": "Plane of Two Inputs",
            "predicted": "Actual against Predicted",
            "residuals": "Residuals",
        }
        for kind, title in titles.items():
            self._add(kinds, f"plot-{kind}", title, partial(store.show, plot=kind))
        self._pane(menu, "table", "&Table", "Ctrl+T", "The points as numbers, to type in")
        self._pane(menu, "features", "Feature &Space", "Ctrl+F", "The points after the transform φ")
        add(
            "fold-tabs",
            "Fold the Ta&bs Away",
            lambda: store.show(tab="descent" if store.view_state.tab == "none" else "none"),
            "Ctrl+B",
            "Give their room to the canvas, until a tab is clicked",
            ticked=lambda: store.view_state.tab == "none",
        )
        menu.addSeparator()
        add(
            "dark",
            "&Dark",
            partial(self._toggle_theme, "dark"),
            "Ctrl+D",
            ticked=lambda: store.theme.dark,
        )
        present = partial(self._toggle_theme, "presentation")
        add("presentation", "&Presentation", present, "F5", ticked=lambda: store.theme.presentation)
        menu.addSection("Notation")
        for notation, title in (
            (Notation("cs229"), "CS229: θ, m, J"),
            (Notation("lfd"), "Learning From Data: w, N, Eᵢₙ"),
        ):
            use = partial(lambda notation: store.restyle(store.theme, notation), notation)
            in_use = partial(lambda notation: store.notation == notation, notation)
            add(f"notation-{notation.course}", title, use, ticked=in_use)

    def _help_menu(self, menu: QMenu) -> None:
        def show(page: str) -> None:
            from lfd_gui.ui.menus import help_pages

            getattr(help_pages, page)(self._window, list(self.actions.values()))

        self._add(menu, "shortcuts", "&Keys and Mouse", partial(show, "shortcuts"), "F1")
        self._add(menu, "about", "&About lfd-gui", partial(show, "about"))

    def _pane(self, menu: QMenu, name: str, text: str, keys: str, tip: str) -> None:
        def shown() -> bool:
            return bool(getattr(self._store.view_state, name))

        def toggle() -> None:
            self._enlarger.come_back()  # or the pane would open out of sight
            self._store.show(**{name: not shown()})

        self._add(menu, name, text, toggle, keys, tip, shown)

    def _edit_selection(self, edit: Callable[..., Document]) -> None:
        store = self._store
        if len(store.selection):
            store.edit_table(partial(edit, rows=store.selection))
        else:
            store.tell(Notice("Select points first: click one, or drag a box around some."))

    def _escape(self) -> None:
        if len(self._store.selection):
            self._store.select(NO_ROWS)
        else:
            self._enlarger.come_back()

    def _follow_enlarger(self) -> None:
        self._follow(Topic.VIEW)
        if self._enlarger.picture:
            output.mention(self._store, _WAY_BACK)
        elif self._store.notice and self._store.notice.text == _WAY_BACK:
            self._store.withdraw(self._store.notice)

    def _toggle_theme(self, part: str) -> None:
        theme = self._store.theme
        self._store.restyle(
            replace(theme, **{part: not getattr(theme, part)}), self._store.notation
        )

    def _fit_view(self) -> None:
        for plot in self._window.findChildren(Plot):
            if plot.isVisible():
                plot.reframe()

    def _follow(self, topic: Topic) -> None:
        if topic & (Topic.VIEW | Topic.STYLE):
            for name, ticked in self._ticks.items():
                self.actions[name].setChecked(ticked())
        if topic & (Topic.VIEW | Topic.DOCUMENT):
            history = self._store.workspace.history
            self.actions["undo"].setEnabled(history.can_undo)
            self.actions["redo"].setEnabled(history.can_redo)
            if self._store.redraws.gesture is None:  # no drag changes what applies
                self._offer_what_applies()

    def _offer_what_applies(self) -> None:
        document = self._store.document
        is_curve = document.settings.task == CURVE
        applies = dict.fromkeys(("plot-fit", "plot-predicted", "plot-residuals"), is_curve)
        applies |= {"flip": not is_curve, "plot-plane": len(document.way.roles.inputs) > 1}
        for name, action in self.actions.items():
            if name.startswith(_NEED_DATA):
                action.setEnabled(not document.surface and applies.get(name, True))

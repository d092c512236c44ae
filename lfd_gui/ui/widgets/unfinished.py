"""Input that the document does not hold yet: text without Enter, and a slider in mid-drag."""

from PySide6.QtWidgets import QLineEdit, QSlider, QWidget

from lfd_gui.ui.widgets.wrapping_box import WrappingBox


def finish_input(window: QWidget) -> None:
    """Enter what is being typed, and end any drag of a slider where it stands."""
    editor = window.focusWidget()
    if isinstance(editor, QLineEdit | WrappingBox) and editor.hasFocus():
        editor.clearFocus()  # boxes and cells alike enter their text on losing the focus
        # A cell's editor has closed, and its table takes the keys.
        successor = editor if editor.isVisible() else editor.parentWidget()
        if successor:
            successor.setFocus()
    for slider in window.findChildren(QSlider):
        if slider.isSliderDown():
            slider.setSliderDown(False)

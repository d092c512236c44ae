"""The Digits tab: choosing the task, drawing a digit, and features against raw pixels."""

from lfd_gui.ui.views.digits.view import DigitsView

__all__ = ["DigitsView"]

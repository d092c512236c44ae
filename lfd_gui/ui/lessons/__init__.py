"""Taking a lesson in the window. Nothing here is imported until the user asks for lessons."""

from lfd_gui.ui.lessons.menu import LessonsMenu

__all__ = ["LessonsMenu"]

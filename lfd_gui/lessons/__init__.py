"""Guided lessons, which are data: docs/lessons.md describes the format.

`schema` is the shape of a file, and `setups` turns a step's words into a document. `facts` names
what a step can know about the window, for its `conditions` and for the numbers in its text.
An `attempt` follows one student through one step.
"""

from lfd_gui.lessons.lesson import Lesson, Step
from lfd_gui.lessons.loading import load_lesson, shipped_titles

__all__ = ["Lesson", "Step", "load_lesson", "shipped_titles"]

"""The conventions of each course. They differ in small ways that change a student's numbers."""

from typing import Literal, NamedTuple

from lfd_gui.model.features.scaling import Scale
from lfd_gui.model.parameters import declared
from lfd_gui.model.settings import Cost, Settings

DIVISORS: dict[Scale, str] = {"standard": "m", "sample": "m − 1"}  # what the variance is over


class Course(NamedTuple):
    title: str
    cost: Cost
    penalize_intercept: bool
    standardising: Scale
    notation: Literal["cs229", "lfd"]

    def applied_to(self, settings: Settings) -> Settings:
        scale = self.standardising if settings.scale in DIVISORS else settings.scale
        return settings.but(cost=self.cost, penalize_intercept=self.penalize_intercept, scale=scale)

    @property
    def cost_title(self) -> str:
        return declared(Settings)["cost"].choices[self.cost].lower()

    @property
    def summary(self) -> str:
        intercept = "penalised" if self.penalize_intercept else "free"
        divisor = DIVISORS[self.standardising]
        return f"{self.cost_title} cost, {intercept} intercept, variance over {divisor}"


COURSES = {
    "cs229": Course("CS229", "half-sum", False, "standard", "cs229"),
    "lfd": Course("Learning From Data", "mean", True, "standard", "lfd"),
    "ng": Course("Ng’s exercises", "half-mean", False, "sample", "cs229"),
}


def course_followed(settings: Settings) -> str | None:
    """The name of the course whose conventions these settings keep, if there is one."""
    return next((name for name, c in COURSES.items() if c.applied_to(settings) == settings), None)


def standardising_for(settings: Settings) -> Scale:
    """The kind of standardising that goes with the cost in use."""
    return next(course for course in COURSES.values() if course.cost == settings.cost).standardising

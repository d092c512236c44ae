"""How far a student has come with one step."""

from dataclasses import dataclass, replace

from lfd_gui.document.document import Document
from lfd_gui.lessons.conditions import Condition
from lfd_gui.lessons.facts import Situation
from lfd_gui.lessons.lesson import Hint, Step
from lfd_gui.lessons.schema import Choice


@dataclass(eq=False)
class Attempt:
    step: Step
    set_up: Document  # the step's work before the student touches it
    choice: Choice | None = None
    hint: Hint | None = None
    first: Situation | None = None  # as the step was set up
    latest: Situation | None = None
    achieved: Situation | None = None  # the latest in which the step was done

    @property
    def done(self) -> bool:
        """A step stays done while the student explores, unless they go where a hint awaits."""
        return self.achieved is not None and self.hint is None

    @property
    def was_done(self) -> bool:
        """At any time. A step that only asks a question is done once it is answered."""
        return (self.achieved if self.step.until else self.choice) is not None

    @property
    def predicting(self) -> bool:
        return bool(self.step.choices) and self.choice is None and self.achieved is None

    def see(self, now: Situation) -> None:
        self.latest = now
        if now.result.document is self.set_up and (now.result.fit or now.result.run):
            self.first = replace(self.first or now, result=now.result)  # it may be fuller now

    def judge(self) -> None:
        now = self.latest
        assert now is not None
        if _all_hold(self.step.until, now):
            self.achieved = now
            self.hint = None
        else:
            self.hint = next((hint for hint in self.step.hints if _all_hold(hint.when, now)), None)


def _all_hold(conditions: tuple[Condition, ...], now: Situation) -> bool:
    return bool(conditions) and all(condition.holds(now) for condition in conditions)

"""Reading a lesson, and finding every mistake in it before a student can meet one."""

import os
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, get_args

import msgspec

from lfd_gui.document.data import Data
from lfd_gui.document.document import Document
from lfd_gui.document.resources import resource
from lfd_gui.files.formats.versions import Stamp, encode, explaining, version_of
from lfd_gui.lessons import schema, setups
from lfd_gui.lessons.conditions import Condition, check_placeholders, check_word
from lfd_gui.lessons.lesson import MOST_CHOICES, Hint, Lesson, Step
from lfd_gui.lessons.syllabus import SHIPPED
from lfd_gui.model.catalogue.words import whole_vocabulary
from lfd_gui.model.errors import InputError
from lfd_gui.model.expressions.respelling import from_version_2
from lfd_gui.model.typed_surface import VARIABLES
from lfd_gui.results.digit_study import has_digits

_MOST_BYTES = 1_000_000


@cache
def shipped_titles() -> dict[str, str]:
    return {name: _read(_shipped(name)).title for name in SHIPPED}


def load_lesson(name_or_path: str | Path) -> Lesson:
    """A shipped lesson by its name, or any lesson by its path. A mistake raises InputError."""
    name = str(name_or_path) if name_or_path in SHIPPED else None
    path = _shipped(name) if name else Path(name_or_path)
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on overlong names)
        names = ", ".join(SHIPPED)
        raise InputError(f"There is no lesson or file “{name_or_path}”. The lessons are: {names}.")
    lesson = _read(path)
    steps = list[Step]()
    plain = None
    model = dict[str, Any]()
    view = schema.ViewWords()
    for number, table in enumerate(lesson.step, 1):
        try:
            words = _words_of(table, lesson.version)
            model = model if words.model is None else words.model
            view = words.view or view
            if words.data:
                plain = setups.plain_document(
                    words.data, model, path.parent, lesson.title, lesson.version
                )
            if plain is None:
                raise InputError("The first step needs “data”.")
            meant = (
                model if lesson.version > 2 or plain.surface else _model_from_2(model, plain.data)
            )
            steps.append(_step(words, setups.document_from(plain, meant), view))
        except InputError as error:
            raise InputError(f"“{path.name}”, step {number}: {error}") from error
    recap = " ".join(lesson.recap.split())
    return Lesson(lesson.title, tuple(steps), lesson.translate, recap, name)


def _shipped(name: str) -> Path:
    return resource(f"lessons/{name}.toml")


def _read(path: Path) -> schema.LessonWords:
    with explaining(path, schema.STAMP):
        if path.stat().st_size > _MOST_BYTES:
            raise OSError(f"a lesson holds at most {_MOST_BYTES:,} bytes")
        text = path.read_text(encoding="utf-8-sig")
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = _place_of(str(error), text)
        raise InputError(f"“{path.name}”{place}: This is not valid TOML. {error}.") from error
    with explaining(path, schema.STAMP):
        stamp = {key: table[key] for key in Stamp.__struct_fields__ if key in table}
        version_of(encode(stamp), schema.STAMP)
        return msgspec.convert(table, schema.LessonWords)


def _place_of(complaint: str, text: str) -> str:
    """The step that holds the line which tomllib complains of, or its last line."""
    line = re.search(r"at line (\d+)", complaint)
    before = text.split("\n")[: int(line[1]) if line else None]
    number = sum(bool(re.match(r"\s*\[\[\s*step\s*]]", each)) for each in before)
    return f", step {number}" if number else ""


def controls() -> list[str]:
    """The names that a step may point at."""
    of_parameters = [param.control for param in whole_vocabulary().values()]
    return list(dict.fromkeys([*get_args(schema.Control), *of_parameters]))


def _words_of(table: object, version: int) -> schema.StepWords:
    try:
        words = msgspec.convert(table, schema.StepWords)
    except msgspec.ValidationError as error:
        raise InputError(f"{str(error)[:200].replace('`$.', '`')}.") from error
    for word in words.model or ():
        check_word(word, ["loss", "solver", *whole_vocabulary()], "setting")
    if version <= 2 and words.data and words.data.surface:
        surface = from_version_2(words.data.surface, VARIABLES)
        return msgspec.structs.replace(
            words, data=msgspec.structs.replace(words.data, surface=surface)
        )
    return words


def _model_from_2(model: dict[str, Any], data: Data) -> dict[str, Any]:
    if not isinstance(text := model.get("terms"), str):
        return model
    categories = [name for name in data.inputs if name not in data.numeric_inputs]
    return model | {"terms": from_version_2(text, data.numeric_inputs, categories)}


def _step(words: schema.StepWords, document: Document, view: schema.ViewWords) -> Step:
    if view.tab == "digits" and not has_digits(document):
        raise InputError("The digits tab needs the digits example.")
    if words.point is not None:
        check_word(words.point, controls(), "control")
    if bool(words.until) != bool(words.then) or (words.until and not words.ask):
        raise InputError("A step that waits needs all of “ask”, “until” and “then”.")
    if words.hints and not words.until:
        raise InputError("“hints” are for a step that waits, so they need “until”.")
    if words.question or words.choices:
        _check_question(words)
    return Step(
        document,
        view,
        say=_checked(words.say),
        question=_checked(words.question),
        choices=tuple(
            schema.Choice(_checked(each.text), _checked(each.reply), each.right)
            for each in words.choices
        ),
        ask=_checked(words.ask),
        point=words.point,
        until=_conditions(words.until),
        hints=tuple(Hint(_conditions(each.when), _checked(each.say)) for each in words.hints),
        then=_checked(words.then),
    )


def _check_question(words: schema.StepWords) -> None:
    if not (words.question and 2 <= len(words.choices) <= MOST_CHOICES):
        raise InputError("A prediction needs a “question” and two to four “choices”.")
    if not any(choice.right for choice in words.choices):
        raise InputError("One of the “choices” needs “right = true”.")


def _checked(text: str) -> str:
    """The text as one paragraph, once its facts are known to exist."""
    paragraph = " ".join(text.split())
    check_placeholders(paragraph)
    return paragraph


def _conditions(texts: tuple[str, ...]) -> tuple[Condition, ...]:
    return tuple(map(Condition.parse, texts))

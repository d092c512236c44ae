import re
from pathlib import Path
from typing import get_args

import pytest

from lfd_gui.document.points import split
from lfd_gui.document.resources import resource
from lfd_gui.lessons import load_lesson, schema, shipped_titles
from lfd_gui.lessons.facts import FACTS, Situation, value_of
from lfd_gui.model.catalogue.words import whole_vocabulary
from lfd_gui.model.errors import InputError
from lfd_gui.model.features import Gaussian
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import MiniBatch
from lfd_gui.results.result import Result, full_result, quick_result

FIXTURE = Path(__file__).parent / "files/formats/lesson-1.toml"
MANUAL = (Path(__file__).parents[1] / "docs/lessons.md").read_text(encoding="utf-8")
HEAD = 'format = "lfd-gui lesson"\nversion = 1\ntitle = "T"\n'
FIRST = '[[step]]\nsay = "One."\ndata = { example = "line" }\n'
WRONG = "{ text = 'A', reply = 'No.' }"
RIGHT = "{ text = 'B', reply = 'Yes.', right = true }"
WAITS = 'ask = "Do."\nthen = "Done."\n'


def written(tmp_path, text):
    (tmp_path / "l.toml").write_text(text, encoding="utf-8")
    return tmp_path / "l.toml"


def refusal(path):
    with pytest.raises(InputError) as caught:
        load_lesson(path)
    return str(caught.value)


def test_a_lesson_of_version_1_opens_with_its_meaning():
    typed, same, sine, local, _, classes = load_lesson(FIXTURE).steps
    assert typed.document.data.inputs == ("time",) and same.document.data is typed.document.data
    assert same.document.settings == typed.document.settings and not same.view.residuals
    assert sine.document.settings == Settings(
        basis=Gaussian(4, 0.5),
        ridge=0.1,
        penalize_intercept=True,
        scale="standard",
        cost="mean",
        solver=MiniBatch(alpha=0.01, steps=50, start="regression"),
        seed=3,
    )
    assert len(split(local.document.data).test) == 15 and local.view == sine.view
    assert local.document.settings.ridge == 0
    assert split(classes.document.data).train.y.ravel().tolist() == [-1, -1, 1, 1]


def test_every_fact_can_be_read_whatever_the_model():
    for step in load_lesson(FIXTURE).steps:
        for result in (full_result(quick_result(step.document)), Result(step.document)):
            for name, fact in FACTS.items():
                value = value_of(name, Situation(result, step.view, record=3))
                assert value is None or (value in fact.words if fact.words else value == value + 0)


def test_the_listed_lessons_are_the_files_that_ship_and_each_is_short_and_asks():
    assert set(shipped_titles()) == {path.stem for path in resource("lessons").iterdir()}
    for lesson in map(load_lesson, shipped_titles()):
        assert 3 <= len(lesson.steps) <= 6
        assert lesson.recap and any(step.choices for step in lesson.steps)


@pytest.mark.parametrize(
    ("second", "complaint"),
    [
        ("sya = 1", "unknown field `sya`"),
        ("say = 'x' 'y'", "not valid TOML"),
        ("model = { degree = 'two' }", "The degree must be a whole number"),
        ("model = { degree = 99 }", "The degree"),
        ("model = { degree = 2, sigmoid = 2 }", "only one of"),
        ("model = { width = 2 }", "“width” needs “sigmoid” or “gaussian”"),
        ("model = { alpha = 0.1 }", "“alpha” needs “solver”"),
        ("model = { tau = 1, degree = 2 }", "basis has no effect"),
        ("model = { ridge = nan }", "λ"),
        ("model = { solver = 'pocket' }", "not classes"),
        ("model = { terms = 'x2' }", "x2"),
        ("model = { terms = '__import__(1)' }", "__import__"),
        ("view = { tab = 'digits' }", "needs the digits"),
        ("view = { tab = 'other' }", "`view.tab`"),
        ("data = {}", "one of example, table and points"),
        ("data = { example = 'lien' }", "no example “lien”"),
        ("data = { example = 'engel', size = 3 }", "only to generated"),
        ("data = { example = 'line', test = 2 }", "from 0 to 1"),
        ("data = { example = 'line', inputs = ['z'] }", "no column “z”"),
        ("data = { example = 'digits', positive = 11 }", "No row has “11”"),
        ("data = { points = [[1, 2], [3]] }", "equal length"),
        ("data = { points = [[1, inf]] }", "points"),
        ("data = { points = [[1, 2]], columns = ['a', 'a'] }", "2 different names"),
        ("data = { table = 'absent.csv' }", "absent.csv"),
        ("data = { table = '../other.csv' }", "own folder"),
        ("point = 'alhpa'", "Did you mean “alpha”?"),
        ("ask = '{e_inn}'", "Did you mean “e_in”?"),
        ("ask = '{result.__class__}'", "no fact"),
        ("until = ['degree > 1']", "needs all of"),
        (f"choices = [{WRONG}, {RIGHT}]", "needs a “question”"),
        (f"question = 'Q?'\nchoices = [{RIGHT}]", "two to four"),
        (f"question = 'Q?'\nchoices = [{', '.join([RIGHT] * 5)}]", "two to four"),
        (f"question = 'Q?'\nchoices = [{WRONG}, {WRONG}]", "“right = true”"),
        (f"question = 'Q?'\nchoices = [{RIGHT}, {WRONG.replace('No.', '{r3}')}]", "no fact"),
        ("hints = [{ when = ['degree > 1'], say = 'Less.' }]", "need “until”"),
        (WAITS + "until = ['step > 1']\nhints = [{ when = ['step'], say = 'S' }]", "not a cond"),
        ("view = { enlarge = 'degree' }", "`view.enlarge`"),
        (WAITS + "until = ['degree']", "not a condition"),
        (WAITS + "until = ['degree > many']", "is a number"),
        (WAITS + "until = ['status > diverged']", "only by = or !="),
        (WAITS + "until = ['status = diverges']", "Did you mean “diverged”?"),
    ],
)
def test_a_mistake_names_its_step(tmp_path, second, complaint):
    message = refusal(written(tmp_path, f"{HEAD}{FIRST}[[step]]\nsay = 'Two.'\n{second}\n{FIRST}"))
    assert message.startswith("“l.toml”, step 2: ") and complaint in message


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "is not an lfd-gui lesson"),
        (HEAD, "`step`"),
        (HEAD + "[[step]]\nsay = 'One.'", "step 1: The first step needs “data”"),
        (HEAD.replace("1", "4") + "anything = true", "Update lfd-gui"),
        (HEAD.replace("1", "1979-05-27") + FIRST, "is not an lfd-gui lesson"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 1_000_001, "at most"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_lesson_is_refused(tmp_path, text, complaint):
    assert complaint in refusal(written(tmp_path, text))


def test_an_unknown_name_lists_the_lessons():
    assert all(name in refusal("nonesuch") for name in shipped_titles())


def test_the_manuals_example_opens_and_it_lists_every_word(tmp_path):
    example = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
    assert len(load_lesson(written(tmp_path, example)).steps) == 2
    tables = schema.DataWords, schema.ViewWords, schema.StepWords, schema.Choice, schema.HintWords
    words = [word for table in tables for word in table.__struct_fields__]
    words += [*whole_vocabulary(), *FACTS, *get_args(schema.Control), *get_args(schema.LargePlot)]
    words += [word for fact in FACTS.values() for word in fact.words]
    assert [word for word in words if f"`{word}`" not in MANUAL] == []
    teaching = (Path(__file__).parents[1] / "docs/teaching.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `([a-z-]+)` \|", teaching, re.MULTILINE) == list(shipped_titles())

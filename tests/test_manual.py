"""The manual is short, its links and commands work, and it has every flag and limit."""

import re
import shlex
from pathlib import Path
from pkgutil import resolve_name

import pytest

from lfd_gui.cli import main
from lfd_gui.cli.parser import COMMANDS

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))
FOR_DEVELOPERS = ("architecture", "numerics", "figures")
FOR_USERS = [README, *(page for page in PAGES if page.stem not in FOR_DEVELOPERS)]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in FOR_USERS)

# The words of docs/limits.md that state each constant.
LIMITS = {
    "model.errors.MAX_ROWS": "A table | {:,} rows",
    "files.reading.options.MAX_COLUMNS": "rows, {:,} columns",
    "model.errors.MAX_CELLS": "columns and {:,} cells",
    "files.reading.options.MAX_BYTES": "decompressed | {giga:g} GB",
    "files.reading.files._LONGEST_LINE": "transposed | {mega:.0f} MB",
    "files.formats.versions.MAX_FILE_BYTES": "JSON model | {giga:g} GB",
    "model.data.tasks.MOST_CLASSES": "Classes | {} |",
    "document.renaming._LONGEST_NAME": "column | {} characters",
    "model.errors.MAX_TERMS": "A model | {:,} terms",
    "model.errors.MAX_DEGREE": "degree {} |",
    "model.methods.perceptron._MOST_CELLS": "pocket | {:,} |",
    "model.errors.MAX_KERNEL_ROWS": "kernel | {:,} training rows",
    "model.losses.softmax._MOST_UNDER_LASSO": "lasso | {:,} weights",
    "model.inference.likelihood._MOST_COUPLED": "errors | {:,} weights",
    "model.expressions.reading.MAX_LENGTH": "terms | {:,} characters",
    "model.typed_surface.MAX_FORMULA": "surface | {:,} characters",
    "model.expressions.parser.MAX_DEPTH": "operations | {} levels",
    "model.errors.MAX_STEPS": "A run | {:,} steps",
    "document.document.MOST_KEPT": "models | {} of each",
    "model.studies.sweeps.MAX_VALUES": "path | {} values",
    "model.studies.validation.MAX_REPEATS": "folds | {:,} |",
    "model.studies.choosing._MOST_CELLS": "map | {:,} cells",
    "model.studies.experiments.MAX_POINTS": "experiment | {:,} points",
    "model.studies.experiments.MAX_TRIALS": "and {:,} trials",
    "model.studies.effort.MOST_MINUTES": "study | {} minutes",
    "lessons.loading._MOST_BYTES": "lesson | {mega:g} MB",
    "ui.files.picture_form._LARGEST": "plot | {:,} pixels",
    "ui.views.working.copying.MOST_COPIED_CELLS": "Working | {:,} numbers",
    "document.history.MAX_ENTRIES": "Undo | {:,} steps",
    "model.studies.experiments._MOST_PASSES": "| {:,} passes",
    "document.data._MOST_GROUPS": "categories of {} levels",
    "ui.views.weights.predictor._MOST_INPUTS": "Predict | {} inputs",
    "ui.files.film.MOST_FRAMES": "GIF | {} frames",
    "files.export.report._MOST_PLOTTED": "plots | {} outputs",
    "files.export.report_plots._MOST_DOTS": "and {:,} points of each set",
}


def links(page):
    """The file and the heading, which may be empty, of each link within the project."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    return [((page.parent / (name or page.name)).resolve(), anchor) for name, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    assert {page.resolve() for page in PAGES} <= {target for target, _ in links(README)}


def test_the_readme_shows_every_picture():
    pictures = {picture.resolve() for picture in (ROOT / "docs/pictures").iterdir()}
    assert pictures <= {target for target, _ in links(README)}


def test_the_users_pages_are_short():
    assert len(MANUAL.split()) < 15_000


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_flag_is_named(command, capsys):
    main([command, "--help"])
    flags = re.findall(r"^  (--[a-z-]+)", capsys.readouterr().out, re.MULTILINE)
    assert f"`lfd-gui {command}" in MANUAL
    assert [flag for flag in flags if f"`{flag}`" not in MANUAL] == []


def test_the_commands_in_its_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = "|".join(COMMANDS)
    lines = re.findall(rf"^(?:lfd-gui|\./run) ((?:{command}) .*)", MANUAL, re.MULTILINE)
    assert len(lines) > 5
    for line in lines:
        words = [str(ROOT / word) if "/" in word else word for word in shlex.split(line)]
        assert main(words) == 0, line


def test_the_limits_are_those_of_the_code():
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    for name, words in LIMITS.items():
        limit = resolve_name(f"lfd_gui.{name}")
        assert words.format(limit, mega=limit / 1e6, giga=limit / 1e9) in page

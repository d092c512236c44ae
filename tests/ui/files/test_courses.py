"""The courses' own assignments, done entirely in the window."""

import json

import pytest

from lfd_gui.cli import main
from tests.ui.desk import answer, export, pick


def exported(user, tmp_path):
    export(user, "Model as JSON", tmp_path / "model.json")
    return json.loads((tmp_path / "model.json").read_text("utf-8"))


def cases(reference):
    return {c["id"]: c for c in json.loads((reference / "cases.json").read_text("utf-8"))}


def test_descent_on_ex1data1_exports_the_command_lines_weights(user, reference, tmp_path, capsys):
    path = reference / "courses/ex1data1.txt"
    pick(user, "open", path)
    user.press("Space")
    while user.store.player.playing:
        user.store.player.advance(1)
    user.settle()
    assert user.status.startswith("Converged")
    model = exported(user, tmp_path)
    assert main(["fit", str(path), "--solver", "batch", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (model["weights"], model["step"]) == (printed["weights"], printed["steps"])


def test_the_portland_houses_crawl_until_standardised(user, reference, tmp_path):
    pick(user, "open", reference / "courses/ex1data2.txt")
    answer(user, "preview-accept")
    user.press("Space")
    assert "crawls" in user.status
    assert user["remedy"].text() == "Standardise"
    user.click("remedy")
    user.press("End")
    assert user.status.startswith("Converged")
    expected = cases(reference)["portland"]["expect"]["weights"]
    assert exported(user, tmp_path)["weights"] == pytest.approx(expected, rel=1e-4)


def test_learning_from_data_homework_6(user, reference, tmp_path):
    pick(user, "open", reference / "courses/in.dta")
    answer(user, "preview-accept")
    pick(user, "test-file", reference / "courses/out.dta")
    user.choose("basis", "Typed terms")
    user.click("more")
    user.choose("intercept", "Penalised")
    questions = [case for name, case in cases(reference).items() if "hw6" in name]
    assert questions
    for case in reversed(questions):  # λ = 0 last, since it puts the λ box away
        flags, expected = case["args"], case["expect"]
        user.type("terms", flags[flags.index("--terms") + 1])
        user.type("lambda-box", flags[flags.index("--ridge") + 1])
        shown = [row[1] for row in user["scores"].rows[:2]]
        assert shown == [f"{100 * expected[name]:.4g}%" for name in ("e_in", "e_out")]
        assert exported(user, tmp_path)["weights"] == pytest.approx(expected["weights"], rel=1e-8)

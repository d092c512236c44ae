import json

import pytest

from lfd_gui.cli import main


def run(capsys, flags):
    status = main(["experiment", *flags.split()])
    return status, *capsys.readouterr()


def test_the_perceptron_homework(capsys):
    _, out, err = run(capsys, "--target halfplane --points 10 --solver perceptron --json")
    printed = json.loads(out)
    assert printed["se"].keys() == {
        "e_in",
        "e_out",
        "loss_in",
        "loss_out",
        "perfect",
        "steps",
        "weights",
    }
    assert (printed["e_in"], err) == (0, "")
    assert printed["e_out"] == pytest.approx(0.1, abs=0.02)
    assert 5 < printed["steps"] < 15


def test_the_table_holds_the_figures_of_the_json(capsys):
    flags = "--target sine --points 4 --noise 0.1 --ridge 0.1 --trials 50"
    printed = json.loads(run(capsys, flags + " --json")[1])
    title, _, _, *rows = run(capsys, flags)[1].splitlines()
    assert title == "50 trials of 4 points from the sine target, noise 0.1, seed 0"
    assert len(rows) == 6
    means = [float(row.split()[1]) for row in rows[4:]]
    assert means == pytest.approx(printed["weights"], rel=1e-5)
    for name, value, error in (row.lower().split() for row in rows[:4]):
        assert float(value) == pytest.approx(printed[name], rel=1e-5)
        assert float(error) == pytest.approx(printed["se"][name], rel=0.05)


def test_the_seed_decides_everything(capsys):
    first, again, other = (
        run(capsys, f"--target circle --points 9 --trials 9 --seed {seed}") for seed in (1, 1, 2)
    )
    assert first == again
    assert first[1].splitlines()[3:] != other[1].splitlines()[3:]


def test_diverged_runs_give_a_warning_and_strict_json(capsys):
    flags = "--target sine --points 3 --trials 4 --solver batch --alpha 1e100 --json"
    status, out, err = run(capsys, flags)
    assert status == 0
    assert json.loads(out, parse_constant=pytest.fail)["se"]["e_out"] is None
    assert "4 of 4 runs did not converge" in err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--target sine --points 2 --solver pocket", "--target halfplane or circle"),
        ("--target sine --points 2 --noise -1", "The noise must be"),
        ("--target circle --points 2 --tau 1", "not classes"),
    ],
)
def test_bad_input_exits_2(capsys, flags, cause):
    status, out, err = run(capsys, flags)
    assert (status, out) == (2, "")
    assert cause in err

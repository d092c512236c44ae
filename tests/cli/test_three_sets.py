"""`--validate`, named arrays and `--scale sample` on the command line."""

import json

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from lfd_gui.cli import main
from lfd_gui.model import fit

X = np.random.default_rng(0).normal(size=(24, 2)) * [1, 30]
Y = X @ [2, 0.1] + np.random.default_rng(1).normal(size=24)
ROWS = {"in": slice(10), "val": slice(10, 18), "out": slice(18, None)}


def printed(capsys, *args):
    assert main(["fit", *map(str, args), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_three_files_and_one_file_of_arrays_give_the_three_errors(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arrays = {}
    for (name, rows), ending in zip(ROWS.items(), ("_train", "_val", "_test"), strict=True):
        np.savetxt(name, np.column_stack([X[rows], Y[rows]]))
        arrays |= {f"X{ending}": X[rows], f"y{ending}": Y[rows]}
    np.savez("all.npz", **arrays)
    scaled = (X - X[:10].mean(axis=0)) / X[:10].std(axis=0, ddof=1)
    squares = (Ridge(3).fit(scaled[:10], Y[:10]).predict(scaled) - Y) ** 2
    for source in (["in", "--validate", "val", "--test", "out"], ["all.npz"]):
        figures = printed(capsys, *source, "--ridge", 3, "--scale", "sample")
        for name, rows in ROWS.items():
            assert figures[f"e_{name}"] == pytest.approx(squares[rows].mean())
            assert figures[f"loss_{name}"] == pytest.approx(squares[rows].mean() / 2)


def test_a_test_file_leaves_the_validation_rows_of_a_document(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, rows in ROWS.items():
        np.savetxt(name, np.column_stack([X[rows], Y[rows]]))
    first = printed(capsys, "in", "--validate", "val", "--export", "work.lfd")
    assert "e_out" not in first
    assert printed(capsys, "work.lfd", "--test", "out")["e_val"] == first["e_val"]


def test_flags_name_variables_and_a_second_file(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.savez("named.npz", mass=Y, sizes=X, other=np.ones((30, 3)))
    np.save("x.npy", X)
    np.savetxt("y.txt", Y)
    expected = pytest.approx(fit(X, Y).weights)
    assert printed(capsys, "named.npz", "-x", "sizes", "-y", "mass")["weights"] == expected
    assert printed(capsys, "x.npy", "--y-file", "y.txt")["weights"] == expected


@pytest.mark.parametrize("model", [["--ridge", 2], ["--tau", 0.8]])
def test_leave_one_out_rescales_by_the_sample_in_each_fold(tmp_path, capsys, model):
    np.savez(tmp_path / "all.npz", X=X, y=Y)
    squares = []
    for row in range(len(X)):
        x, y = np.delete(X, row, axis=0), np.delete(Y, row)
        x, query = ((v - x.mean(axis=0)) / x.std(axis=0, ddof=1) for v in (x, X[[row]]))
        weights = np.exp(-((x - query) ** 2).sum(axis=1) / (2 * 0.8**2))
        peer = Ridge(2).fit(x, y) if "--ridge" in model else Ridge(0).fit(x, y, weights)
        squares.append((peer.predict(query)[0] - Y[row]) ** 2)
    figures = printed(capsys, tmp_path / "all.npz", *model, "--scale", "sample", "--folds", "loo")
    assert figures["e_cv"] == pytest.approx(np.mean(squares))

"""Exported LaTeX compiles, whatever the columns are called."""

import shutil
import subprocess

import pytest

from lfd_gui.cli import main
from lfd_gui.files.export import latex_text

needs_pdflatex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is absent")


def assert_compiles(folder, body):
    preamble = r"\documentclass{article}\usepackage{amsmath}\begin{document}"
    (folder / "paper.tex").write_text(f"{preamble}\n{body}\n\\end{{document}}\n", encoding="utf-8")
    command = ["pdflatex", "-draftmode", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-800:]
    assert b"Missing character" not in (folder / "paper.log").read_bytes()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("age ≥ 65", r"age \ensuremath{\geq} 65"),
        ("x′", r"x\ensuremath{{}'}"),
        ("Gabe\u0300s °C", r"Gab\`{e}s °C"),
        ("年龄 2", r"\ifdefined\Umathchar{}年龄\else{}[U+5E74][U+9F84]\fi{} 2"),
        ("mąka", r"m\ifdefined\Umathchar{}ą\else{}a\fi{}ka"),
    ],
)
def test_a_name_keeps_its_signs(name, expected):
    assert latex_text(name) == rf"\text{{{expected}}}"


@needs_pdflatex
def test_every_sign_compiles(tmp_path):
    codes = [*range(0x500), *range(0x1E00, 0x2300), *range(0xFF00, 0xFF60), 0x5E74, 0x1F600]
    signs = "".join(map(chr, codes))
    names = [signs[start : start + 8] for start in range(0, len(signs), 8)]
    assert_compiles(tmp_path, "\n\n".join(map(latex_text, names)))


@needs_pdflatex
def test_exported_equations_compile(tmp_path):
    table = tmp_path / "odd.csv"
    rows = "".join(f"{i},{i * i % 7},{i % 3},{'是否'[i % 2]}\n" for i in range(12))
    table.write_text(f"age ≥ 65,x′,年龄,50% & $\n{rows}", encoding="utf-8")
    models = ["--degree 2", "--sigmoid 2", "--gaussian 2", "--tau 1 --scale standard"]
    flags = [*map(str.split, models), ["-y", "50% & $", "--positive", "是"]]
    equations = []
    for each in flags:
        assert main(["fit", str(table), *each, "--export", str(tmp_path / "h.tex")]) == 0
        equations.append((tmp_path / "h.tex").read_text(encoding="utf-8"))
    assert_compiles(tmp_path, "\n".join(equations))

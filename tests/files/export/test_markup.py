"""Tables for a report, read back by pdfLaTeX and by Qt's Markdown parser."""

import shutil
import subprocess

import numpy as np
import pytest
from PySide6.QtGui import QTextDocument

from lfd_gui.files.export.markup import latex_table, markdown_table

NAMES = [
    "[kg] a&b", "*50% #1", r"\input{x}", "a|b _c_ `d`", "$5 ^ ~6$", "<b>x</b> &amp;", "a--b",
    "![i](u)", "Eₒᵤₜ θᵏ x₁²", "企鹅 é",
]  # fmt: skip
HEADER = ["", "θ", "p"]
ROWS = [["1", -1.23456789, 2.5e-12], ["n", 1_234_567, None], ["x", np.float64("inf"), np.nan]]


def test_latex():
    lines = [" ".join(line.split()) for line in latex_table(HEADER, ROWS, 4).splitlines()]
    assert lines[0] == r"\begin{tabular}{lrr}"
    assert lines[4:7] == [
        r"1 & $-1.235$ & $2.5 \times 10^{-12}$ \\",
        r"n & $1234567$ & -- \\",
        r"x & $\infty$ & -- \\",
    ]
    assert r"E\textsubscript{out}" in latex_table(["Eₒᵤₜ"], [])


def test_markdown():
    assert markdown_table(HEADER, ROWS, 4).splitlines()[:3] == [
        "|     |       θ |       p |",
        "| :-- | ------: | ------: |",
        "| 1   |  -1.235 | 2.5e-12 |",
    ]


def test_names_stay_text_in_markdown(qapp):
    document = QTextDocument()
    document.setMarkdown(markdown_table(["name", "n"], [[name, 1] for name in NAMES]))
    assert [line for line in document.toPlainText().splitlines() if line][2::2] == NAMES


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_any_name_compiles(tmp_path):
    table = latex_table(HEADER, ROWS + [[name, name, 1.0] for name in NAMES])
    source = rf"\documentclass{{article}}\begin{{document}}{table}\end{{document}}"
    (tmp_path / "t.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "-no-shell-escape", "t.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    log = (tmp_path / "t.log").read_text(errors="replace")
    assert done.returncode == 0, log
    assert "Missing character" not in log

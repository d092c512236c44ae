"""A fit as a table, in plain text for a terminal and in HTML for a notebook."""

from html import escape

import numpy as np

from lfd_gui.model.data.column_type import units_of
from lfd_gui.model.data.frame_inputs import Naming
from lfd_gui.model.inference import caveats, likelihood
from lfd_gui.model.inference.figures import CAPTIONS, fit_figures
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.symbols import input_symbols

Rows = list[list[str]]  # the first row is the heading
_MOST_NAMED = 8


class Summary(str):
    """The text of the table. A notebook shows it as HTML."""

    html = ""

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return self.html


def summary_of(fit: Fit, naming: Naming) -> Summary:
    inputs = list(fit.sample.columns.names) or input_symbols(fit.sample.inputs)
    count = fit.sample.outputs
    classes = naming.class_names if count > 1 else None
    outputs = naming.outputs or (
        ["y"] if count == 1 or classes else [f"y{k + 1}" for k in range(count)]
    )
    named = inputs if len(inputs) <= _MOST_NAMED else [f"{len(inputs):,} inputs"]
    title = f"{', '.join(outputs)} from {', '.join(named)}"
    tables: list[Rows] = []
    notes = [", ".join(_figures(fit))]
    if isinstance(fit, LinearFit):
        terms = fit.features.labels(inputs)
        columns = _columns(fit)
        for k, output in enumerate(classes or outputs):
            heading = ["term" if count == 1 else f"term, for {output}", *columns]
            rows = [
                [term, *(each[j][k] for each in columns.values())] for j, term in enumerate(terms)
            ]
            tables.append([heading, *rows])
        found = fit_figures(fit)._asdict().items()
        quoted = [f"{CAPTIONS[name]} {_listed(v, 6)}" for name, v in found if v is not None]
        notes += [", ".join(quoted)] if quoted else []
        if reason := likelihood.why_no_errors(fit):
            notes.append(f"There are no standard errors: {reason}.")
        elif likelihood.exact_outputs(fit).any():
            notes.append(likelihood.EXACT_FIT)
    if naming.class_names and not classes:
        notes.append("The positive class is {}, against {}.".format(*naming.class_names))
    notes += units_of(fit.sample.columns.types)
    notes += [*caveats.all_of(fit), *naming.assumptions]
    summary = Summary("\n\n".join([title, *map(_as_text, tables), "\n".join(notes)]))
    paragraphs = [f"<p>{escape(note)}</p>" for note in notes]
    blocks = [f"<p><b>{escape(title)}</b></p>", *map(_as_html, tables), *paragraphs]
    # The classes keep a notebook from reading $…$ in a name as a formula.
    summary.html = f'<div class="tex2jax_ignore mathjax_ignore">{"".join(blocks)}</div>'
    return summary


def _columns(fit: LinearFit) -> dict[str, Rows]:
    """By its heading, each column's text for each weight and output."""
    columns = {"weight": _printed(fit.hypothesis.theta, 6)}
    if tests := likelihood.weight_tests(fit):
        errors, t, p, low, high = tests
        if (contrasts := likelihood.contrasts(fit, fit.hypothesis)) is not None:
            columns[likelihood.CONTRAST] = _printed(contrasts, 6)
        columns["std. error"] = _printed(errors, 4)
        columns[likelihood.statistic_name(fit)] = _printed(t, 4)
        columns["p"] = _printed(p, 3)
        columns["95% from"] = _printed(low, 5)
        columns["to"] = _printed(high, 5)
    return columns


def _figures(fit: Fit) -> list[str]:
    figures = [f"rows {fit.sample.rows:,}", f"E_in {fit.e_in:.6g}"]
    if isinstance(fit, LinearFit) and (r2 := fit.r2_of(fit.hypothesis)) is not None:
        figures.append(f"{fit.r2_name} {_listed(r2)}")
    if found := fit.margins:
        figures += [f"support vectors {len(found.support):,}", f"margin {found.margin:.6g}"]
    elif fit.expansion:
        figures.append(f"support vectors {len(fit.expansion.vectors):,}")
    elif not isinstance(fit, LinearFit):
        figures.append(f"locally weighted with τ = {fit.settings.solver.get('tau'):g}")
    elif (adjusted := likelihood.adjusted_r2(fit)) is not None:
        figures.append(f"adjusted {fit.r2_name} {_listed(adjusted)}")
    if fit.run:
        figures.append(f"{fit.status} after {fit.run.steps[-1]:,} steps")
    return figures


def _printed(values: Array, digits: int) -> Rows:
    return [
        ["–" if np.isnan(value) else f"{value:.{digits}g}" for value in row]
        for row in values.tolist()
    ]


def _listed(values: Array | float, digits: int = 4) -> str:
    return " and ".join(f"{value:.{digits}g}" for value in np.atleast_1d(values))


def _as_text(rows: Rows) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ([term.ljust(first), *map(str.rjust, cells, widths)] for term, *cells in rows)
    return "\n".join("  ".join(line) for line in lines)


def _as_html(rows: Rows) -> str:
    heading, *body = (
        f'<tr><{tag} style="text-align: left">{escape(term)}</{tag}>'
        + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells)
        + "</tr>"
        for tag, (term, *cells) in zip(["th"] + ["td"] * (len(rows) - 1), rows, strict=True)
    )
    return f"<table><thead>{heading}</thead><tbody>{''.join(body)}</tbody></table>"

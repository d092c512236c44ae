"""A Python script that needs only numpy. Every name from the data enters it through `repr`."""

import inspect
import textwrap

from lfd_gui.files.export.cost import cost_in_words
from lfd_gui.files.export.exported_fit import ExportedFit, by_output
from lfd_gui.files.export.model import levels_of, numbers_of, numeric_basis, products_of
from lfd_gui.files.export.script_inputs import imports, reading_functions
from lfd_gui.files.formats.model_file import ClassList
from lfd_gui.model.numerics.local import exact
from lfd_gui.model.numerics.stable_basis import NewtonProducts
from lfd_gui.model.parameters import declared
from lfd_gui.model.settings import TIE

_OPENING = '''\
"""A model exported by lfd-gui ({which}). It needs only numpy 2.

Import `predict`, or run this file with the inputs of one or more points as its arguments.
"""

{imports}

import numpy as np
'''

_POLYNOMIAL = '''\
def basis(x):
    """Products of (x - node)/scale: they span what the powers of x do, and round far better."""
    columns = [np.ones(len(x))]
    for parent, i, power in RECIPE:
        columns.append(columns[parent] * (x[:, i] - NODES[i, power]) / SCALES[i, power])
    return np.column_stack(columns)
'''

_TERMS = '''\
def terms(x):
    """The terms of the basis at each row of x."""
{body}


def basis(x):
    """1, then each term less its offset."""
    return np.column_stack([np.ones(len(x)), terms(x) - OFFSETS])
'''
_LINEAR_SIGNAL = '''\
def signal(x):
    """h at each row of x, with a column for each output."""
    return basis(x.astype(float)) @ WORKING_WEIGHTS.T
'''

_SIGNAL_WITH_LEVELS = '''\
def signal(x):
    """h at each row of x: that of the numeric inputs, plus what the level of each category adds."""
    numeric = [i for i, name in enumerate({inputs}) if name not in LEVELS]
    columns = basis(x[:, numeric].astype(float))
    z = columns @ WORKING_WEIGHTS.T
    for name, adds in LEVELS.items():
        for row, level in enumerate(x[:, {inputs}.index(name)]):
            if str(level) not in adds:
                raise ValueError(f"{{name}} must be one of {{list(adds)}}, not {{level!r}}")
            z[row] += adds[str(level)]
{products}    return z
'''

_PRODUCTS = """\
    for where, weights in PRODUCTS:
        rows = np.all([x[:, {inputs}.index(name)] == where[name] for name in where], axis=0)
        z[rows] += columns[rows] @ np.transpose(weights)
"""

_LOCAL_SIGNAL = '''\
def signal(x):
    """h at each row of x, with a column for each output."""
    h, few = np.empty((len(x), len(OUTPUTS))), 1 + 100_000 // X.size
    for i in range(0, len(x), few):
        h[i : i + few] = local_lines(X.T, Y.T, x[i : i + few].astype(float), TAU, SPREAD)[0]
    return h
'''

_KERNEL_SIGNAL = '''\
def signal(x):
    """B, plus each support vector's coefficient times its kernel with each row of x."""
    x = (x.astype(float) - SHIFT) / SPREAD
    z = np.tile(B, (len(x), 1))
    for v, coefficients in zip((X.T - SHIFT) / SPREAD, COEFFICIENTS.T):
        z += np.outer({}, coefficients)
    return z
'''

_PROBABILITY = '''\
def link(z):
    return {}


def probability(x):
    """The probability of the class +1 at each point."""
    return link(signal(as_rows(x))[:, 0])
'''

_PROBABILITIES = '''\
def probability(x):
    """The probabilities at each point, with a column for each of CLASSES."""
    z = signal(as_rows(x))
    shares = {}
    return shares / shares.sum(axis=1, keepdims=True)
'''
_CLOSING = '''\
def predict(x):
    """The prediction at each point. `as_rows` says what x may be."""
    x = as_rows(x)
    return {prediction}


if __name__ == "__main__":
    if len(sys.argv) == 1 or (len(sys.argv) - 1) % len(INPUTS):
        sys.exit(f"Give {what} for each of {{INPUTS}}.")
    try:
        for point in predict(sys.argv[1:]):
            print(*np.atleast_1d(point).tolist(), sep=",")
    except ValueError as error:
        sys.exit(f"There is no prediction: {{error}}.")
'''


def as_script(exported: ExportedFit) -> bytes:
    data = exported.document.data
    raw = data.table.raw(data.inputs)
    facts: dict[str, object] = {"INPUTS": list(raw), "OUTPUTS": list(data.outputs)}
    if formulas := data.table.formulas(data.inputs):
        facts["MODEL_INPUTS"] = list(data.inputs)
    classes = exported.classes
    if isinstance(classes, ClassList):
        facts["CLASSES"] = list(classes.values)
    elif classes:
        facts["CLASSES"] = dict(zip((1, -1), classes.names, strict=True))
    settings = exported.fit.settings
    if settings.link:
        facts["THRESHOLD"] = settings.threshold
    if classes:
        facts["TIE"] = TIE if settings.link else settings.tie
    if notes := exported.notes:
        facts["NOTES"] = notes
    constants = [f"{name} = {value!r}" for name, value in facts.items()]
    constants += [f"print({sentence!r}, file=sys.stderr)" for sentence in exported.warnings]
    if not exported.weightless:
        constants += [f"# {line}" for line in cost_in_words(exported)]
        constants += [
            "\n# The weights in original units, for reading. `predict` uses the stable form below.",
            f"TERMS = {exported.terms!r}",
            _numbers("weights", by_output(exported.hypothesis.theta).tolist()) + "\n",
        ]
    numbers, functions = _stable_form(exported)
    constants += [_numbers(name, value) for name, value in numbers.items()]
    prediction = "signal(x)" if len(data.outputs) > 1 else "signal(x)[:, 0]"
    prediction = settings.loss.prediction_source.format(prediction)
    if levels := levels_of(exported):
        constants.append(f"LEVELS = {levels!r}")
    if products := [(each.levels, each.working_weights) for each in products_of(exported)]:
        constants.append("PRODUCTS = [\n" + "".join(f"    {each!r},\n" for each in products) + "]")
    inputs = data.table.types(raw)
    functions += reading_functions(inputs, formulas)
    if isinstance(classes, ClassList):
        link = settings.loss.link
        shares = link.source if link else "np.exp(z - z.max(axis=1, keepdims=True))"
        functions += [_PROBABILITIES.format(shares)] * settings.gives_probabilities
        prediction = (
            "np.array(CLASSES)[(signal(x).T >= signal(x).max(axis=1) - TIE).argmax(axis=0)]"
        )
    elif settings.link:
        functions.append(_PROBABILITY.format(settings.link.source))
        prediction = "np.where(link(signal(x)[:, 0] - TIE) > THRESHOLD, 1.0, -1.0)"
    elif classes:
        prediction = f"np.where(np.abs({prediction}) <= TIE, 0.0, np.sign({prediction}))"
    closing = _CLOSING.format(
        prediction=prediction,
        what="a value" if any(each.levels for each in inputs) else "a number",
    )
    opening = _OPENING.format(which=exported.which, imports=imports(inputs))
    opening += "\n" + "\n".join(constants) + "\n"
    return "\n\n".join([opening, *functions, closing]).encode()


def _stable_form(exported: ExportedFit) -> tuple[dict[str, object], list[str]]:
    """The numbers that the signal is computed from, and the functions that do it."""
    numbers = numbers_of(exported)
    if sums := exported.expansion:
        numbers |= {name: sums.kernel.get(name) for name in declared(type(sums.kernel))}
        return numbers, [_KERNEL_SIGNAL.format(sums.kernel.source)]
    if exported.local:
        method = inspect.getsource(exact).partition("import numpy as np\n")[2]
        return numbers, [method, _LOCAL_SIGNAL]
    stable = numeric_basis(exported)
    signal = _LINEAR_SIGNAL
    if levels_of(exported):
        data = exported.document.data
        inputs = "MODEL_INPUTS" if data.table.formulas(data.inputs) else "INPUTS"
        products = _PRODUCTS.format(inputs=inputs) if products_of(exported) else ""
        signal = _SIGNAL_WITH_LEVELS.format(inputs=inputs, products=products)
    if isinstance(stable, NewtonProducts):
        numbers["recipe"] = [list(step) for step in stable.recipe]
        return numbers, [_POLYNOMIAL, signal]
    body = textwrap.indent(stable.features.basis.source(), "    ")
    return numbers, [_TERMS.format(body=body), signal]


def _numbers(name: str, value: object) -> str:
    line = f"{name.upper()} = " + (f"np.array({value})" if isinstance(value, list) else f"{value}")
    return textwrap.fill(line, 100, subsequent_indent="    ", break_on_hyphens=False)

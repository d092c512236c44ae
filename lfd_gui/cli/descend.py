"""`lfd-gui descend`: run a solver down a typed function of u and v."""

from argparse import ArgumentParser, Namespace

import numpy as np

from lfd_gui.cli import console
from lfd_gui.cli.model_options import as_argument, words_from
from lfd_gui.files.formats.versions import encode
from lfd_gui.model.catalogue.words import flag_of, with_words
from lfd_gui.model.parameters import declared
from lfd_gui.model.settings import Settings
from lfd_gui.model.typed_surface import SURFACE_SOLVERS, descend, ending, objective_for


def add_arguments(parser: ArgumentParser) -> None:
    function = 'J(u, v), such as "u^2 + 10v^2"; put one that begins with a minus in brackets'
    parser.add_argument("expression", metavar="EXPRESSION", help=function)
    parser.add_argument(
        "--solver", choices=list(SURFACE_SOLVERS), default="batch", help="(default: batch)"
    )
    params = {p.word: p for kind in SURFACE_SOLVERS.values() for p in declared(kind).values()}
    start = as_argument(params.pop("start")) | {"metavar": "U,V", "help": "where the run begins"}
    parser.add_argument("--start", required=True, **start)
    for word, param in params.items():
        parser.add_argument(flag_of(word), dest=word, default=None, **as_argument(param))
    parser.add_argument("--json", action="store_true", help="print one JSON object")


@np.errstate(all="ignore")
def run(args: Namespace) -> int:
    solver = with_words(Settings(), words_from(args), flag_of).solver
    J = objective_for(args.expression, solver)
    found = descend(J, solver)
    point = found.path[-1]
    gradient = J.gradient(point)
    if args.json:
        report = {
            "point": point[:, 0],
            "cost": found.costs[-1],
            "gradient": gradient[:, 0],
            "steps": found.steps[-1],
            "status": found.status,
        }
        print(encode(report).decode())
        if found.status == "diverged":
            console.warn(ending(J, found))
    else:
        print(ending(J, found))
        print(f"point     {point[0, 0]:.15g}, {point[1, 0]:.15g}")
        print(f"cost      {found.costs[-1]:.15g}")
        print(f"gradient  {gradient[0, 0]:.15g}, {gradient[1, 0]:.15g}")
    return 0

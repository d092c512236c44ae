"""`./run bench [MODULE…]`: each row beside its peer, measured in the same run."""

import os
import subprocess
import sys
from importlib import import_module

MODULES = [
    "frames",
    "scaled_frames",
    "runs",
    "surface",
    "process",
    "stalls",
    "model",
    "local",
    "validation",
    "compare",
    "reading",
    "lasso",
    "inference",
    "logistic",
    "softmax",
    "loss_frames",
    "groups",
    "margins",
]


def figure(value, unit):
    if unit != "s":
        return f"{value:.3g} {unit}" if value < 1000 else f"{value:,.0f} {unit}"
    scale, name = next(
        p for p in ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns"), (0, "")) if value >= p[0]
    )
    return f"{value / scale:.3g} {name}"


def line(row):
    if row.at_least:
        ratio, reach = row.peer / row.ours, f"≥ {row.at_least:g}× as fast"
        met = ratio >= row.at_least
    else:
        ratio, reach = row.ours / row.peer, f"≤ {row.at_most:g}×" if row.at_most else ""
        met = not row.at_most or ratio <= row.at_most
    times = f"{ratio:.3g}×" if ratio < 1000 else f"{ratio:,.0f}×"
    peer = f"{row.peer_name}: {figure(row.peer, row.unit)}"
    verdict = reach if met else f"{reach} **missed**"
    return f"| {row.work} | {figure(row.ours, row.unit)} | {peer} | {times} | {verdict} |"


def main(arguments):
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in lfd-gui itself
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if arguments[:1] == ["--rows"]:
        for row in import_module(f"tests.benchmarks.{arguments[1]}").rows():
            print(line(row), flush=True)
        return
    print("| Work | lfd-gui | Peer | Ratio | Reach |\n|---|---|---|---|---|", flush=True)
    for module in arguments or MODULES:
        # A process each, so that one's threads and memory do not weigh on the next.
        subprocess.run([sys.executable, "-m", "tests.benchmarks", "--rows", module], check=True)


main(sys.argv[1:])

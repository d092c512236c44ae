"""The shipped lessons, in the order of a course."""

from itertools import pairwise

GROUPS = {
    "Least squares and descent": (
        "least-squares", "gradient-descent", "stochastic-descent", "feature-scaling", "optimisers",
    ),
    "Richer models": (
        "basis-functions", "many-inputs", "interactions", "several-outputs", "local-regression",
    ),
    "Overfitting": ("ridge", "lasso", "bias-variance", "double-descent"),
    "Trusting a fit": ("likelihood", "outliers", "diagnostics"),
    "Classification": ("pocket", "logistic-regression", "transforms", "digits", "many-classes"),
    "Support vectors": ("margins", "kernels"),
}  # fmt: skip
SHIPPED = tuple(name for names in GROUPS.values() for name in names)


def lesson_after(name: str | None) -> str | None:
    return dict(pairwise(SHIPPED)).get(name or "")

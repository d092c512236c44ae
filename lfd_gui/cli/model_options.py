"""The flags that choose a model, made from the declarations of its parameters."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from functools import partial
from typing import Any

from lfd_gui.model.catalogue.words import (
    FAMILIES,
    Words,
    fields_asked,
    flag_of,
    named,
    vocabulary,
    whole_vocabulary,
    with_words,
)
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.errors import InputError
from lfd_gui.model.parameters import Param
from lfd_gui.model.settings import Settings

_GROUPS = {
    "basis": "basis (default: linear)",
    "loss": "loss",
    None: "cost",
    "solver": "solver",
    "kernel": "kernel, for --svm",
}


def add_model_options(parser: ArgumentParser) -> None:
    """Every flag defaults to None, so that a flag left out overrides nothing."""
    for family, title in _GROUPS.items():
        group = parser.add_argument_group(title)
        if family in ("loss", "solver"):
            names = list(named(family))
            group.add_argument(f"--{family}", choices=names, help=f"(default: {names[0]})")
        for word, param in vocabulary(family).items():
            group.add_argument(flag_of(word), dest=word, default=None, **as_argument(param))


def words_from(args: Namespace) -> Words:
    given = {word: getattr(args, word, None) for word in (*FAMILIES, *whole_vocabulary())}
    return {word: value for word, value in given.items() if value is not None}


def settings_from(args: Namespace, base: Settings) -> Settings:
    """`base` with the flags applied. A flag that would have no effect is an InputError."""
    words = words_from(args)
    settings = with_words(base, words, flag_of)
    asked = fields_asked(words)
    if settings.task == TWO_CLASSES:  # which are one against all already
        asked.pop("one_vs_all", None)
    settings.refuse_ignored(asked, lambda field: flag_of(asked[field]))
    penalised = settings.penalised or "ridge" in words or "lasso" in words
    if "penalize_intercept" in words and not penalised:
        raise InputError("--penalize-intercept has no effect without --ridge or --lasso.")
    return settings


def as_argument(param: Param) -> dict[str, Any]:
    text = param.tip.replace("%", "%%")
    if param.kind is bool:
        return {"action": "store_false" if param.default else "store_true", "help": text}
    if not (param.required or param.optional):
        text += f" (default: {param.default})"
    if param.kind is tuple:
        forms = "|".join([*param.choices, "W,W,..."])
        return {"type": partial(_word_or_weights, param), "metavar": forms, "help": text}
    if param.choices:
        return {"choices": list(param.choices), "help": text}
    return {"type": param.kind, "metavar": param.metavar or param.word.upper(), "help": text}


def _word_or_weights(param: Param, text: str) -> str | tuple[float, ...]:
    if text in param.choices:
        return text
    try:
        return tuple(map(float, text.split(",")))
    except ValueError:
        words = ", ".join(param.choices)
        raise ArgumentTypeError(f"give {words} or weights such as 1,2.5, not {text!r}") from None

"""Settings as words, which are the flags of the command line and the keys of a lesson.

A member that needs a parameter is chosen by that parameter's word, as `degree` chooses a
polynomial. Any other is chosen by name, under the word `loss` or `solver`.
"""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import structs

from lfd_gui.model.data.tasks import CURVE
from lfd_gui.model.errors import InputError
from lfd_gui.model.features import BASES
from lfd_gui.model.features.kernels import KERNELS
from lfd_gui.model.losses import LOSSES
from lfd_gui.model.methods import METHODS
from lfd_gui.model.parameters import Member, Param, declared
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import SOLVERS, Direct
from lfd_gui.model.solvers.procedure import Procedure

Words = Mapping[str, Any]
Spell = Callable[[str], str]  # how a message writes a word

PROCEDURES: tuple[type[Procedure], ...] = (Direct, *SOLVERS, *METHODS)
FAMILIES: dict[str, tuple[type[Member], ...]] = {
    "basis": BASES,
    "loss": LOSSES,
    "solver": PROCEDURES,
    "kernel": KERNELS,
}


def vocabulary(family: str | None = None) -> dict[str, Param]:
    """The parameters of one family's members, or with None those of the settings, by word."""
    holders = FAMILIES[family] if family else (Settings,)
    found: dict[str, Param] = {}
    for holder in holders:
        for param in declared(holder).values():
            found.setdefault(param.word, param)
    return found


def whole_vocabulary() -> dict[str, Param]:
    return {word: p for family in (None, *FAMILIES) for word, p in vocabulary(family).items()}


def flag_of(word: str) -> str:
    """A switch that is on by default is named for turning it off."""
    param = whole_vocabulary().get(word)
    prefix = "--no-" if param and param.default is True else "--"
    return prefix + word.replace("_", "-")


def flags_of(settings: Settings) -> list[str]:
    """The flags that give these settings, and no more."""
    settings = settings.effective
    usual = words_of(Settings())
    for member in settings.members.values():
        usual |= {param.word: param.default for param in declared(type(member)).values()}
    words = {word: value for word, value in words_of(settings).items() if value != usual[word]}
    for family, member in settings.members.items():
        if member.leading() or family in settings.ignored:
            words.pop(family, None)
    if not settings.penalised:
        words.pop("penalize_intercept", None)
    flags = []
    for word, value in words.items():
        text = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
        if isinstance(value, bool):
            flags.append(flag_of(word))
        else:
            flags += [f"{flag_of(word)}={text}"] if text.startswith("-") else [flag_of(word), text]
    return flags


def named(family: str) -> dict[str, type[Member]]:
    """The members of a family that are chosen by name."""
    return {kind.name(): kind for kind in FAMILIES[family] if not kind.leading()}


def needs_classes(words: Words) -> bool:
    """Whether the words name a loss or a solver that serves only classes."""
    chosen = [named(family).get(words.get(family, "")) for family in ("loss", "solver")]
    chosen += [kind for kind in METHODS if (param := kind.leading()) and param.word in words]
    return bool(words.get("one_vs_all")) or any(kind and CURVE not in kind.tasks for kind in chosen)


def with_words(base: Settings, words: Words, spell: Spell) -> Settings:
    """`base`, changed as the words say. A word that no chosen member has is an InputError."""
    changes = {param.name: words[word] for word, param in vocabulary().items() if word in words}
    for family, present in base.members.items():
        if family != "kernel":
            changes[family] = _member(family, present, words, spell)
    settings = base.but(**changes)
    if kind := _chosen("kernel", words, spell):
        [(name, param)] = declared(kind).items()
        if not settings.solver.has("kernel"):
            raise InputError(f"{spell(param.word)} needs {spell('svm')}.")
        settings = settings.with_kernel(kind(**{name: words[param.word]}))
    if "start" in words:  # a start that is typed holds for the new terms too
        return settings.with_value("start", words["start"])
    return settings


def fields_asked(words: Words) -> dict[str, str]:
    """The fields of the settings that these words speak of, each with one of its words."""
    asked = {param.name: word for word, param in vocabulary().items() if word in words}
    for family in FAMILIES:
        for word in words:
            if word == family or word in vocabulary(family):
                asked.setdefault(family, word)
    return asked


def words_of(settings: Settings) -> dict[str, Any]:
    """The words that would give these settings, with those left at their defaults too."""
    words = {param.word: getattr(settings, param.name) for param in vocabulary().values()}
    for family, member in settings.members.items():
        if family in ("loss", "solver"):
            words[family] = member.name()
        words |= {param.word: member.get(name) for name, param in declared(type(member)).items()}
    return words


def _member(family: str, present: Member, words: Words, spell: Spell) -> Member:
    kind = _chosen(family, words, spell) or type(present)
    values = structs.asdict(present) if kind is type(present) else {}
    own = {param.word: name for name, param in declared(kind).items()}
    for word in vocabulary(family):
        if word in words and word not in own:
            raise InputError(f"{spell(word)} needs {_takers(family, word, spell)}.")
    return kind(**values | {name: words[word] for word, name in own.items() if word in words})


def _chosen(family: str, words: Words, spell: Spell) -> type[Member] | None:
    chosen = {}
    if family in words:
        if words[family] not in named(family):
            names = ", ".join(named(family))
            raise InputError(f"{spell(family)} must be one of {names}, not {words[family]!r}.")
        chosen[family] = named(family)[words[family]]
    for kind in FAMILIES[family]:
        if (param := kind.leading()) and param.word in words:
            chosen[param.word] = kind
    if len(chosen) > 1:
        raise InputError(f"Give only one of {' and '.join(map(spell, chosen))}.")
    return next(iter(chosen.values()), None)


def _takers(family: str, word: str, spell: Spell) -> str:
    """The choices that have a use for this word, such as "--solver batch|sgd"."""
    kinds = [k for k in FAMILIES[family] if any(p.word == word for p in declared(k).values())]
    ways = [spell(param.word) for kind in kinds if (param := kind.leading())]
    if names := [kind.name() for kind in kinds if not kind.leading()]:
        ways.append(f"{spell(family)} {'|'.join(names)}")
    return " or ".join(ways)

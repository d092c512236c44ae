"""argparse, with one-line errors, no abbreviations, and values that may begin with a minus."""

import re
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from typing import NoReturn

from lfd_gui.cli import console

COMMANDS = {
    "fit": "fit a table or an .lfd document, and print the weights",
    "predict": "apply an exported JSON model to a table, and print CSV",
    "digits": "print the intensity and symmetry of 16x16 images as CSV",
    "experiment": "fit many random data sets, and print the average errors",
    "descend": "run a solver down a typed function J(u, v), and print where it ends",
    "shortcut": "put lfd-gui in the Start menu, Applications or the desktop's menu",
}
_TAKE_ANY_TEXT = ("--terms", "--positive", "--negative")
_NEGATIVE_NUMBER = re.compile(r"-(?:[\d.]|inf)")


class Parser(ArgumentParser):
    def __init__(self, command: str | None) -> None:
        super().__init__(allow_abbrev=False, formatter_class=RawDescriptionHelpFormatter)
        if command:
            summary = COMMANDS[command]
            self.prog = f"lfd-gui {command}"
            self.description = f"{summary[0].upper()}{summary[1:]}."
        else:
            listed = "".join(f"\n  {name:<12}{summary}" for name, summary in COMMANDS.items())
            self.prog = "lfd-gui"
            self.usage = "lfd-gui [FILE] [options]\n       lfd-gui COMMAND [--help | arguments]"
            self.description = (
                "A laboratory for linear models. With no command, it opens the window.\n\n"
                f"commands, which need no display:{listed}"
            )

    def read(self, words: list[str]) -> Namespace:
        """argparse would take the value in `--ridge -1e-3` for a flag, but not after an `=`."""
        joined: list[str] = []
        for word in words:
            flag = joined[-1] if joined else ""
            if (
                flag == "--compare"
                or (re.fullmatch(r"--[a-z-]+", flag) and _NEGATIVE_NUMBER.match(word))
                or (flag in _TAKE_ANY_TEXT and not word.startswith("--"))
            ):
                joined[-1] += f"={word}"
            else:
                joined.append(word)
        return self.parse_args(joined)

    def error(self, message: str) -> NoReturn:
        console.warn(f"{message}. See `{self.prog} --help`.")
        self.exit(2)

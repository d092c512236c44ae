"""Which spellings are one level. Exported scripts carry a copy of this file."""

import re
import unicodedata
from collections.abc import Sequence


def bare_spelling(text: str) -> str:
    """Without surrounding spaces or a closing full stop, and in characters of the usual width."""
    usual = (
        unicodedata.normalize("NFKC", letter)
        if unicodedata.decomposition(letter).startswith(("<wide>", "<narrow>"))
        else letter
        for letter in text
    )
    plain = text if text.isascii() else unicodedata.normalize("NFC", "".join(usual))
    return " ".join(plain.split()).removesuffix(".") or text


def case_may_matter(levels: Sequence[str]) -> bool:
    """As it does in AA, Aa and aa."""
    return all(len(bare_spelling(level)) <= 2 for level in levels)


def levels_meant(texts: Sequence[str], levels: Sequence[str], verbatim: bool) -> list[str]:
    """For each text, the one level that it spells; otherwise the text itself."""
    keeps_case = case_may_matter(levels)

    def key(text: str) -> str | float:
        if re.fullmatch(r"[-+]?\d{1,15}(\.\d+)?", text):
            return float(text)  # 1, 01 and 1.0 are one code
        if text.lower() in ("true", "false"):
            return float(text.lower() == "true")
        if verbatim:
            return text
        return bare_spelling(text) if keeps_case else bare_spelling(text).casefold()

    alike: dict[str | float, list[str]] = {}
    for level in levels:
        alike.setdefault(key(level), []).append(level)
    found = [alike.get(key(text), []) for text in texts]
    return [each[0] if len(each) == 1 else text for text, each in zip(texts, found, strict=True)]

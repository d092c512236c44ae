"""Users' names as LaTeX text that any engine compiles, with no package but amsmath."""

import unicodedata
from itertools import groupby


def _in_maths(signs: str, commands: str) -> dict[str, str]:
    pairs = zip(signs, commands.split(), strict=True)
    return {sign: rf"\ensuremath{{\{command}}}" for sign, command in pairs}


_ESCAPES = (
    {special: f"\\{special}" for special in "#$%&_{}"}
    | {sign: sign for sign in "ßæÆœŒøØłŁı¡¿£€¥¢§©®°–—‘’“”…‰¼½¾"}
    | _in_maths("αβγδεζηθ", "alpha beta gamma delta varepsilon zeta eta theta")
    | _in_maths("ικλμµνξπ", "iota kappa lambda mu mu nu xi pi")
    | _in_maths("ρσςτυφχψω", "rho sigma varsigma tau upsilon phi chi psi omega")
    | _in_maths("ΓΔ∆ΘΛΞΠΣΦΨΩ", "Gamma Delta Delta Theta Lambda Xi Pi Sigma Phi Psi Omega")
    | _in_maths("≤≥≠≈≡∼∝∈", "leq geq neq approx equiv sim propto in")
    | _in_maths("±∓×÷·⋅", "pm mp times div cdot cdot")
    | _in_maths("√∞∂∇ℓ‖→←↑↓", "surd infty partial nabla ell Vert to leftarrow uparrow downarrow")
    | {digit: rf"\textsubscript{{{unicodedata.digit(digit)}}}" for digit in "₀₁₂₃₄₅₆₇₈₉"}
    | {digit: rf"\textsuperscript{{{unicodedata.digit(digit)}}}" for digit in "⁰¹²³⁴⁵⁶⁷⁸⁹"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "−": r"\ensuremath{-}",
        "⁻": r"\textsuperscript{-}",
        "′": r"\ensuremath{{}'}",
        "″": r"\ensuremath{{}''}",
    }
)
# The combining accents that LaTeX's default fonts have, and the command for each.
_ACCENTS = {
    "\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0304": "=", "\u0306": "u",
    "\u0307": ".", "\u0308": '"', "\u030a": "r", "\u030b": "H", "\u030c": "v", "\u0323": "d",
    "\u0327": "c",
}  # fmt: skip


def latex_text(name: str) -> str:
    r"""`\text{name}`, escaped so that it shows as written, inside a formula or outside one."""
    return rf"\text{{{escaped(name)}}}"


def escaped(text: str) -> str:
    """Text for LaTeX. XeLaTeX and LuaLaTeX get every sign; pdfLaTeX, a stand-in for some."""
    parts = []
    signs = unicodedata.normalize("NFC", text)
    for is_foreign, run in groupby(signs, key=lambda sign: _portable(sign) is None):
        if is_foreign:
            written = "".join(run)
            stand_ins = "".join(map(_stand_in, written))
            parts.append(rf"\ifdefined\Umathchar{{}}{written}\else{{}}{stand_ins}\fi{{}}")
        else:
            parts += [_portable(sign) or "" for sign in run]
    return "".join(parts)


def _portable(sign: str) -> str | None:
    """One sign in a form that every engine sets, if there is one."""
    if sign in _ESCAPES:
        return _ESCAPES[sign]
    if not sign.isprintable():
        return " "
    if sign.isascii():
        return sign
    parts = unicodedata.normalize("NFD", sign)
    letter = parts[0]
    accent = parts[1:]
    if letter.isascii() and accent in _ACCENTS:
        return rf"\{_ACCENTS[accent]}{{{letter}}}"
    return None


def _stand_in(sign: str) -> str:
    """The plain letters of a sign such as ą or ᵢ, or else its number in Unicode."""
    parts = unicodedata.normalize("NFKD", sign)
    plain = "".join(part for part in parts if not unicodedata.combining(part))
    if plain.isascii() and plain.isalnum():
        return plain
    return f"[U+{ord(sign):04X}]"

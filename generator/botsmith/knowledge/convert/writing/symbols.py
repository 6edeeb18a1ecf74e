"""Fonts that draw a symbol for a letter: in Symbol, an "m" is a µ.

A file holds the letter, or the same code in Unicode's private area, from U+F020.
"""

import re

from botsmith.knowledge.convert.writing import inline

_PRIVATE = 0xF000
_TICKED, _EMPTY = inline.box(ticked=True), inline.box(ticked=False)
_YES, _NO = inline.tick(yes=True), inline.tick(yes=False)
_NOT_A_NAME = re.compile(r"^[A-Z]{6}\+|[^A-Za-z0-9]")  # A PDF puts six letters before the name.
_ENDING = re.compile(r"(?:mt|ps|std|itc|regular|bold|italic|medium|identityh)+$")


def _runs(runs: dict[int, str]) -> dict[int, str]:
    """The symbols of each run have the codes that follow its first."""
    return {code: each for first, run in runs.items() for code, each in enumerate(run, first)}


# fmt: off
_FONTS = {
    "symbol": _runs({
        0x20: " !∀#∃%&∋()*+,-./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾",
        0x61: "αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}~",
        0xA0: "€ϒ′≤/∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",  # noqa: RUF001
        0xE0: "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪",
        0xF1: "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
    }),
    "wingdings": _runs({
        0x20: " ✏✂✁👓🔔📖🕯☎✆✉✉📪📫📬📭📁📂📄📄📄🗄⌛⌨🖱🖲💻🖴💾💾✇✍✍✌👌👍👎☜☞☝☟🖐☺😐☹💣☠🏳🏱✈☼💧❄",
        0x6C: "●❍■", 0x73: "⬧⧫◆❖⬥", 0x7B: "❀✿“”",
        0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
        0x9E: "·•▪○○○◉◎○▪", 0xAA: "✦★✶✴✹✵", 0xB6: "✰",
        0xD5: "⌫⌦⮘➢⮙⮛⮈➲⮉⮋←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳⬁⬀⬃⬂▭▫",
    }) | dict.fromkeys(b"opqr\xa8", _EMPTY) | dict.fromkeys(b"x\xfd\xfe", _TICKED)
    | {0xFB: _NO, 0xFC: _YES},
    "wingdings2": _runs({
        0x20: " ", 0x27: "☎", 0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
        0x95: "•••●○○○◉⦿▪▪■■", 0xEA: "★",
    }) | dict.fromkeys(b"*\xa3", _EMPTY) | dict.fromkeys(b"QRST", _TICKED)
    | {0x4F: _NO, 0x50: _YES},
    "wingdings3": _runs({0x20: " ←→↑↓↖↗↙↘", 0x70: "▲▼△▽◀▶◁▷", 0x7C: "◂▸▴▾"}),
    "webdings": _runs({0x20: " ", 0x33: "◀▶▲▼", 0x67: "■", 0x6E: "●"})
    | {0x61: _YES, 0x63: _EMPTY, 0x72: _NO},
    # Unicode's block of dingbats was laid out after this font.
    "zapfdingbats": {code: chr(code + 0x26E0) for code in range(0x21, 0x7F)}
    | {code: chr(code + 0x26C0) for code in range(0xA1, 0xFF)}
    | _runs({0x20: " ", 0x25: "☎", 0x2A: "☛☞", 0x48: "★", 0x6C: "●❍■", 0x73: "▲▼◆❖◗"})
    | _runs({0xA8: "♣♦♥♠①②③④⑤⑥⑦⑧⑨⑩", 0xD5: "→↔↕"})
    | dict.fromkeys(b"opqr", _EMPTY) | dict.fromkeys(b"34", _YES) | dict.fromkeys(b"5678", _NO),
}
# fmt: on


def is_symbol_font(font: str) -> bool:
    return _family(font) in _FONTS


def shown(text: str, font: str) -> str:
    """What a reader sees of `text` in the font of that name. In a font of letters, `text`."""
    symbols = _FONTS.get(_family(font))
    return "".join(_symbol(each, symbols) for each in text) if symbols else text


def _family(font: str) -> str:
    return _ENDING.sub("", _NOT_A_NAME.sub("", font).lower())


def _symbol(character: str, symbols: dict[int, str]) -> str:
    code = ord(character)
    if _PRIVATE <= code <= _PRIVATE + 0xFF:
        code -= _PRIVATE
    elif code > 0xFF:
        # Word stores the codes from 0x80 as the letters that Windows has there.
        code = (character.encode("cp1252", "ignore") or b"\0")[0]
    return character if code < 0x20 else symbols.get(code, inline.UNREAD_SYMBOL)

"""White text on a PPTX slide that is white all over."""

from botsmith.knowledge.convert.office import paper
from botsmith.knowledge.convert.office.parts import Element, get, tag

_UNKNOWN = "unknown"
_OBJECTS = ("pic", "graphicFrame", "style", "contentPart", "overrideClrMapping")
_FILLS = ("solidFill", "gradFill", "blipFill", "pattFill")
_SETTING_OFF = ("highlight", "ln", "effectLst")  # Each can make white letters show.


def unseen_runs(layers: list[Element], theme: Element) -> list[Element]:
    """`layers` are the slide, its layout and its master."""
    runs = [
        run
        for run in layers[0].iterfind(".//{*}p/{*}r")
        if paper.hides(
            _colour(run.find("{*}rPr/{*}solidFill/*"), layers[-1], theme),
            in_doubt=any(run.find(f"{{*}}rPr/{{*}}{x}/*") is not None for x in _SETTING_OFF),
        )
        and run.findtext("{*}t", "").strip()
    ]
    is_bare = runs and not any(map(_paints, layers)) and paper.is_bare(_background(layers, theme))
    return runs if is_bare else []


def _paints(layer: Element) -> bool:
    objects = layer.iter(*(f"{{*}}{each}" for each in _OBJECTS))
    fills = (each for each in layer.iterfind(".//{*}spPr/*") if tag(each) in _FILLS)
    return any(True for each in (objects, fills) for _ in each)


def _background(layers: list[Element], theme: Element) -> str:
    found = next((each for layer in layers for each in layer.iterfind("{*}cSld/{*}bg/*")), None)
    if found is None:
        return ""
    if tag(found) == "bgPr":
        return _colour(found.find("{*}solidFill/*"), layers[-1], theme)
    # 1001 is the first of the theme's backgrounds, which is mostly the plain colour.
    first = theme.find(".//{*}bgFillStyleLst/*[1]/{*}schemeClr")
    is_plain = get(found, "idx") == "1001" and get(first, "val") == "phClr"
    if first is None or len(first) or not is_plain:
        return _UNKNOWN
    return _colour(found.find("*"), layers[-1], theme)


def _colour(colour: Element | None, master: Element, theme: Element) -> str:
    if colour is not None and tag(colour) == "schemeClr" and not len(colour):
        name = get(master.find("{*}clrMap"), get(colour, "val")) or get(colour, "val")
        named = (each for each in theme.iterfind(".//{*}clrScheme/*") if tag(each) == name)
        colour = next((value for each in named for value in each), None)
    if colour is None or len(colour):  # What is inside makes it lighter or darker.
        return _UNKNOWN
    return get(colour, "lastClr") or get(colour, "val") or _UNKNOWN

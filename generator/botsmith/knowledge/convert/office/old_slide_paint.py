"""The colours and fills of a PPT file, as a PPTX would have them."""

from botsmith.knowledge.convert.office import paper
from botsmith.knowledge.convert.office.old_slide_records import OUTLINE, SlideRecord, signed

PICTURE = 0x104  # This and the next are settings of a shape.
_FILL_KIND, _FILL_COLOUR, _OPACITY, _FILLING = 0x180, 0x181, 0x182, 0x1BF
_LINE_WIDTH, _SHADOW_OFFSETS, _SHADOWING = 0x1CB, (0x205, 0x206), 0x23F
_IS_SET, _FILLED, _SHADOWED = 0x100000, 0x10, 0x2  # The first says that the second counts.
_RECTANGLES = (1, 202)  # This and the next are kinds of outline.
_CALLOUTS = (*range(41, 53), 61, 62, 63, 106, *range(178, 182))
_SCHEME, _OPAQUE = 0x7F0, 0x10000
ANY_PICTURE, SHADOW = "<a:blipFill/>", "<a:effectLst><a:outerShdw/></a:effectLst>"


def scheme(page: SlideRecord) -> str:
    colours = page.child(_SCHEME, 1).body
    listed = "".join(
        f"<a:c{at}>{_own(*colours[4 * at : 4 * at + 3])}</a:c{at}>"
        for at in range(len(colours) // 4)
    )
    return f"<a:clrScheme>{listed}</a:clrScheme>"


def ink(value: int) -> str:
    red, green, blue, index = value.to_bytes(4, "little")
    colour = _own(red, green, blue) if index == 0xFE else _of_the_scheme(index)
    return f"<a:solidFill>{colour}</a:solidFill>"


def fill(settings: dict[int, int]) -> str:
    red, green, blue, kind = settings.get(_FILL_COLOUR, 0xFFFFFF).to_bytes(4, "little")
    if settings.get(_FILL_KIND) or settings.get(_OPACITY, _OPAQUE) != _OPAQUE:
        return ANY_PICTURE
    colour = {0: _own(red, green, blue), 2: _own(red, green, blue), 8: _of_the_scheme(red)}
    return f"<a:solidFill>{colour.get(kind, '')}</a:solidFill>"


def of_shape(shape: SlideRecord, settings: dict[int, int], *, is_placeholder: bool) -> str:
    """A shape that does not say whether it is filled may be, and so hides nothing for sure."""
    filling, is_square = settings.get(_FILLING, 0), shape.child(OUTLINE).instance in _RECTANGLES
    if PICTURE in settings:
        paint = ANY_PICTURE
    elif not filling & _IS_SET:
        paint = "" if is_placeholder and _FILL_COLOUR not in settings else fill(settings)
    elif filling & _FILLED:
        paint = '<a:prstGeom prst="rect"/>' * is_square + fill(settings)
    else:
        paint = "<a:noFill/>"
    if shape.child(OUTLINE).instance in _CALLOUTS:
        paint += '<a:prstGeom prst="callout1"/>'
    if settings.get(_SHADOWING, 0) & _SHADOWED:
        distance = max(abs(signed(settings.get(each, 0), 32)) for each in _SHADOW_OFFSETS)
        paint += f'<a:effectLst><a:outerShdw dist="{distance}"/></a:effectLst>'
    return f'{paint}<a:ln w="{settings.get(_LINE_WIDTH, 0)}"/>'


def _own(*red_green_blue: int) -> str:
    return f'<a:srgbClr val="{paper.colour(*red_green_blue)}"/>'


def _of_the_scheme(index: int) -> str:
    return f'<a:schemeClr val="c{index}"/>'

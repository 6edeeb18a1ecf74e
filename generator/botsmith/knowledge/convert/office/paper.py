"""White text on white paper, which a reader cannot see. The rule is the same for every format."""

WHITE = "FFFFFF"
_NO_PAINT = ("", "AUTO", "NONE", "TRANSPARENT", WHITE)


def hides(ink: str, *behind: str, in_doubt: bool = False) -> bool:
    """`behind` are the fills under the text. One that is not known to be bare keeps it.

    `in_doubt` is for what may paint there unseen, such as a table's style or a floating shape.
    """
    return plain(ink) == WHITE and not in_doubt and all(map(is_bare, behind))


def is_bare(fill: str) -> bool:
    return plain(fill) in _NO_PAINT


def colour(*red_green_blue: int) -> str:
    return "".join(f"{each:02X}" for each in red_green_blue)


def plain(colour: str) -> str:
    return colour.upper().removeprefix("#")

"""The edit behind "Mark selection as untrusted"."""

from datetime import date

from botsmith.base.errors import BotsmithError
from botsmith.claude.file import Edit, File
from botsmith.markdown import frontmatter, lines

SOURCE = "pasted"


def as_untrusted(file: File, start: int, end: int) -> Edit:
    """Put the selected text in a block of its own. Raises if it cannot be one."""
    from botsmith.markdown import untrusted

    text = file.text
    start = max(start, text.startswith("\ufeff"))
    if not (selected := text[start:end]).strip():
        raise BotsmithError("Nothing is selected. Select the outside text, then try again.")
    if start < frontmatter.body_start(text):
        raise BotsmithError("Front matter cannot go in a block. Select only the text below it.")
    if _is_in_block(file, end - len(selected.lstrip()), start + len(selected.rstrip())):
        raise BotsmithError("This is in an untrusted block already. Select text outside it.")
    start, end = _with_fence_around(file, start, end)
    block_text = untrusted.wrap(text[start:end], SOURCE, date.today().isoformat()).strip("\n")
    start, gap_before = _make_room_before(text, start)
    end, gap_after = _make_room_after(text, end)
    new = (gap_before + block_text + gap_after).replace("\n", lines.newline(text))
    after = File(file.path, text[:start] + new + text[end:])
    marked = after.markers.block_at(start + new.index("<"))
    if not (marked and marked.is_sound):
        raise BotsmithError("A block would not hold here. Close the fence or marker above it.")
    if _ends_in_open_fence(after) and not _ends_in_open_fence(file):
        raise BotsmithError("This is half of a code fence. Select all of it, then try again.")
    return Edit(file.path, start, end, new)


def _is_in_block(file: File, start: int, end: int) -> bool:
    """Text around a whole block is not: it may be a page that imitates our markers."""
    touched = (each for each in file.markers.blocks if each.start < end and start < each.end)
    return any(
        each.start < start or end < each.end or (each.start, each.end) == (start, end)
        for each in touched
    )


def _with_fence_around(file: File, start: int, end: int) -> tuple[int, int]:
    """Inside a code fence a block is only an example, so the block takes the whole fence.

    A fence that opens in the selection is not followed: it may end only among the user's rules.
    """
    for fence in file.parsed.leaves("fence"):
        if fence.start < start < fence.end:
            return fence.start, max(end, fence.end)
    return start, end


def _ends_in_open_fence(file: File) -> bool:
    return bool((last := file.parsed.last_leaf()) and last.kind == "open fence")


def _make_room_before(text: str, start: int) -> tuple[int, str]:
    """A block starts at the margin, after a blank line."""
    kept = len(text[:start].rstrip())
    return kept, "\n\n" if text[:kept].strip("\ufeff") else ""


def _make_room_after(text: str, end: int) -> tuple[int, str]:
    following = len(text) - len(text[end:].lstrip())
    if following == len(text):
        return following, "\n"
    margin = lines.start(text, following)
    return margin if margin >= end else following, "\n\n"

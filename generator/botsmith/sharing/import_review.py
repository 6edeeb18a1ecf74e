"""The review of a bot from outside."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from botsmith.base import next_steps
from botsmith.base.text import count
from botsmith.bot import difference, layout, lock
from botsmith.bot.change import Change
from botsmith.bot.difference import FileDifference
from botsmith.bot.inventory import RiskyItem
from botsmith.bot.layout import LOCK, PERSONA, SKILLS
from botsmith.claude import error_page, risk, skill_risks
from botsmith.claude.skills import SKILL_FILE, read_header
from botsmith.markdown import markers
from botsmith.sharing import named_skills
from botsmith.sharing.merge import ImportRecord, Merged
from botsmith.sharing.received import ReceivedBot
from botsmith.skills.install import review
from botsmith.skills.install.review import Review, ReviewButtons, shown_text

_CALM = "Nothing in it runs by itself, but Claude will follow its instructions."
_NOTHING_NEW = "Nothing new in it runs by itself, but Claude will follow its instructions."
_OPENING_CHARACTERS = 300
_MOST_LINES = 30  # Of one section. More would scroll away what runs or grants.


def make(
    bot: ReceivedBot,
    change: Change,
    merged: Merged,
    items: Sequence[RiskyItem],
    before: ImportRecord | None,
    called: str,
) -> Review:
    """`before` is None for a first import. `called` is the bot's name on screen."""
    files = merged.offered
    news = {file.path for file in merged.files if file.status in ("new", "changed")} & files.keys()
    hiding = [each for path in sorted(news) for each in skill_risks.hidden_in(path, files[path])]
    risks = (*(item.risk for item in items), *hiding)
    headline = risk.warning(risks) if risks else _NOTHING_NEW if before else _CALM
    lines = [*(item.line for item in items), *(each.detail for each in hiding)]
    listed = [file for file in merged.files if file.status != "unchanged"]
    verb = "Update" if before else "Import"
    return Review(
        name=called,
        opening=f"{called} is a bot from outside.",
        headline=headline,
        question=f"{verb} {called}?",
        buttons=ReviewButtons(
            verb, f"Don't {verb.lower()}", f"{verb} it without what runs or grants" if items else ""
        ),
        risks=risks,
        sections=review.sections(
            ("risks", review.RISKS_TITLE, lines or [headline]),
            ("about", "About it", _facts(bot, before)),
            ("documents", "Documents", _documents(files, news)),
            ("skills", "Skills", _skills(files, news)),
            review.file_list(listed, (files.get(file.path, b"") for file in listed)),
            ("left out", "Left out", [*bot.left_out, *map(_declined, merged.declined)]),
            ("notes", "Notes", notes(merged)),
        ),
        files=tuple(listed),
        contents=files,
        changes=_changes(change, merged) if before else (),
    )


def notes(merged: Merged) -> Iterator[str]:
    if kept := [file.path for file in merged.files if file.status == "yours"]:
        yield f"You and the sender both changed these, and yours are kept: {', '.join(kept)}"
    if missing := named_skills.missing(merged.offered):
        yield f"It names skills that you do not have: {', '.join(missing)}"


def _facts(bot: ReceivedBot, before: ImportRecord | None) -> Iterator[str]:
    yield f"From: {bot.origin}"
    if bot.commit:
        yield f"Commit: {bot.commit}"
    if before:
        yield f"It updates your bot {bot.name}, which came from {before.origin}."
    persona = " ".join(bot.files[PERSONA].decode("utf-8-sig", "replace").split())
    more = " ..." if persona[_OPENING_CHARACTERS:] else ""
    yield f"Its persona, {PERSONA}, begins: {persona[:_OPENING_CHARACTERS]}{more}"


def _documents(files: Mapping[str, bytes], paths: set[str]) -> Iterator[str]:
    """The lock is the sender's word. Only its markers make a document outside material."""
    recorded = lock.parse_or_empty(files.get(LOCK))
    documents = set()
    for path in filter(_is_document, paths):
        record = recorded.documents.get(path, lock.DocumentRecord())
        source = recorded.sources.get(record.source, record)
        origin = f"from {source.origin}" if source.origin else path
        is_reference = layout.kind_of(path) == "reference"
        tier = "read on demand" if is_reference else next_steps.IN_TIER["always"]()
        group = not record.mine and _is_marked(files[path]), origin, tier
        documents.add((group, record.origin or path))  # The parts of a long one count once.
    groups = Counter(group for group, _ in documents)
    if len(groups) > _MOST_LINES:
        groups = Counter((mark, "from various places", tier) for mark, _, tier in groups.elements())
    for (is_outside, origin, tier), number in sorted(groups.items()):
        standing = "outside material" if is_outside else "the sender's own, so instructions"
        yield f"{count(number, 'document')}, {origin}, {tier}: {standing}"


def _is_document(path: str) -> bool:
    """Also what the persona imports from elsewhere, and rules."""
    is_beside = not path.startswith(".") and path != PERSONA and path.endswith((".md", ".txt"))
    return (
        is_beside
        or path.startswith((".claude/rules/", ".claude/CLAUDE.md"))
        or layout.kind_of(path) in ("always", "reference", "self-loading")
    )


def _is_marked(content: bytes) -> bool:
    if markers.is_one_sound_block(content):
        return True
    text = content.decode("utf-8-sig", "replace").strip()
    return any(
        block.is_sound and (block.opening.start, block.closing.end) == (0, len(text))
        for block in markers.blocks(text)
    )


def _skills(files: Mapping[str, bytes], paths: set[str]) -> Iterator[str]:
    found = [
        name
        for path in sorted(paths)
        for name in [path.removeprefix(f"{SKILLS}/").removesuffix(f"/{SKILL_FILE}")]
        if path == f"{SKILLS}/{name}/{SKILL_FILE}"
    ]
    for name in found[:_MOST_LINES]:
        text = files[f"{SKILLS}/{name}/{SKILL_FILE}"].decode(errors="replace")
        said = error_page.said_by(text)
        about = f'its text is an error page ("{said}")' if said else read_header(text).description
        yield f"{name}: {about}"
    if more := found[_MOST_LINES:]:
        yield f"{count(len(more), 'more skill')}, which you can read among the files"


def _declined(part: tuple[str, ...]) -> str:
    where = f"{'.'.join(part[1:3])} in {part[0]}" if part[1:] else part[0]
    return f"{where} (you declined it)"


def _changes(change: Change, merged: Merged) -> tuple[FileDifference, ...]:
    def texts(source: Change) -> dict[str, str]:
        contents = {path: source.read(path) for path in paths}
        return {path: shown_text(path, data) for path, data in contents.items() if data is not None}

    paths = [file.path for file in merged.files if file.status != "unchanged" and file.path != LOCK]
    return tuple(difference.between(texts(Change(change.bot)), texts(change)))

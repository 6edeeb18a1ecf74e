"""Go to definition and find references, for skills and imported files."""

from lsprotocol import types

from botsmith.check.snapshot import Snapshot
from botsmith.claude.loading import Target
from botsmith.claude.skills import Skill
from botsmith.markdown import frontmatter
from botsmith.skills import places
from botsmith_lsp import subjects
from botsmith_lsp.server import Server


def register(server: Server) -> None:
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(definition)
    server.feature(types.TEXT_DOCUMENT_REFERENCES)(find_references)


def definition(server: Server, params: types.DefinitionParams) -> list[types.Location] | None:
    subject = subjects.at(server, params.text_document.uri, params.position)
    if not subject or not isinstance(subject.thing, Skill | Target):
        return None
    return _declaration(server, subject.opened.snapshot, subject.thing) or None


def find_references(server: Server, params: types.ReferenceParams) -> list[types.Location] | None:
    subject = subjects.at(server, params.text_document.uri, params.position, refresh=True)
    if not subject or not isinstance(thing := subject.thing, Skill | Target):
        return None
    snapshot = subject.opened.snapshot
    found = _declaration(server, snapshot, thing) if params.context.include_declaration else []
    if isinstance(thing, Skill):
        mentions = list(places.of(snapshot, thing))
    else:
        links = (link for link in snapshot.loading.links() if link[2].path == thing.path)
        mentions = [(file, [(each.start, each.end)]) for file, each, _ in links]
    return found + [each for place in mentions for each in server.projects.locations(*place)]


def _declaration(server: Server, snapshot: Snapshot, thing: Skill | Target) -> list[types.Location]:
    if not thing.path or not snapshot.disk.stamp(thing.path).is_file:
        return []
    file = snapshot.file(thing.path)
    name = frontmatter.value_span(file.text, "name") if isinstance(thing, Skill) else None
    return server.projects.locations(file, [name or (0, 0)])

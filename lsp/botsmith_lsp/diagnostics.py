"""Findings as diagnostics, published from this one place."""

from collections.abc import Callable
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from botsmith.check.finding import Finding
from botsmith_lsp.buffers import Buffer
from botsmith_lsp.checking import Result, speaker
from botsmith_lsp.positions import Positions
from botsmith_lsp.projects import Projects

MOST_PER_FILE = 500

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "hint": types.DiagnosticSeverity.Hint,
}


def diagnostic(finding: Finding, positions: Positions) -> types.Diagnostic:
    return types.Diagnostic(
        positions.range(finding.start, finding.end),
        finding.message,
        _SEVERITIES[finding.severity],
        code=finding.rule,
        source="botsmith",
    )


class Diagnostics:
    def __init__(self, server: LanguageServer, projects: Projects) -> None:
        self._server, self._projects = server, projects
        self._shown: dict[str, tuple[str, list[Finding]]] = {}  # With their text, by URI.
        self._results: list[Result] | None = None  # Unless a file was shown after them.
        self.after_showing: Callable[[], None] = lambda: None

    def show_file(self, buffer: Buffer, findings: list[Finding]) -> None:
        if self._projects.buffers.get(buffer.path) is buffer:
            self._results = None
            self._publish(buffer.uri, findings, buffer.positions, buffer.version)
            self.after_showing()

    def show_projects(self, results: list[Result]) -> None:
        """Publish what differs from what the editor shows."""
        if results == self._results:
            return
        self._results = results
        current = {buffer.uri for buffer in self._projects.buffers.values()}
        for buffer in self._projects.buffers.values():
            self._show_open(buffer, results)
        # Where projects are nested, the inner one has the last word.
        inner_last = sorted(results, key=lambda result: len(result.view.snapshot.root.parts))
        by_path = {path: result for result in inner_last for path in result.findings}
        for path, result in by_path.items():
            if not self._projects.opened(path):
                current.add(self._show_closed(path, result))
        for uri in self._shown.keys() - current:
            self._publish(uri, [], Positions("", self._projects.encoding))
        self.after_showing()

    def _show_open(self, buffer: Buffer, results: list[Result]) -> None:
        findings: list[Finding] = []
        if views := self._projects.views_around(buffer):
            view = speaker(views, buffer.real)
            result = next((result for result in results if result.view is view), None)
            if result is None or view.buffers[buffer.real].text != buffer.text:
                return  # It has been edited since.
            findings = result.findings.get(buffer.real, [])
        if self._differs(buffer.uri, buffer.text, findings):
            self._publish(buffer.uri, findings, buffer.positions, buffer.version)

    def _show_closed(self, path: Path, result: Result) -> str:
        uri, file = self._projects.uri(path), result.view.snapshot.file(path)
        if self._differs(uri, file.text, result.findings[path]):
            self._publish(uri, result.findings[path], self._projects.positions(file))
        return uri

    def _differs(self, uri: str, text: str, findings: list[Finding]) -> bool:
        return self._shown.get(uri) != ((text, findings) if findings else None)

    def _publish(
        self, uri: str, findings: list[Finding], positions: Positions, version: int | None = None
    ) -> None:
        self._shown.pop(uri, None)
        if findings:
            self._shown[uri] = (positions.text, findings)
        found = [diagnostic(finding, positions) for finding in findings[:MOST_PER_FILE]]
        params = types.PublishDiagnosticsParams(uri, found, version)
        self._server.text_document_publish_diagnostics(params)

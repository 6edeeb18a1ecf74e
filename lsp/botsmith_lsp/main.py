"""The entry point of `botsmith-lsp`."""

import argparse
import gc
import os
import sys
import threading
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from botsmith import __version__

# Each is a module of this package with `register(server)`.
FEATURES = (
    "sync",
    "actions",
    "completion",
    "folding",
    "hover",
    "navigation",
    "outline",
    "rename",
    "status",
    "builder.features",
)


def run() -> None:
    parser = argparse.ArgumentParser(
        prog="botsmith-lsp",
        description="Botsmith's language server. Your editor starts it, and talks to it on stdio.",
    )
    parser.add_argument("--version", action="version", version=f"botsmith-lsp {__version__}")
    parser.add_argument("--stdio", action="store_true", help="the default, and the only transport")
    # Some clients add options of their own, such as --clientProcessId.
    parser.parse_known_args()

    # Copier changes the current folder while it renders, and other threads go on meanwhile.
    for name in ("CLAUDE_CONFIG_DIR", "BOTSMITH_PROJECTS"):
        if (folder := os.environ.get(name)) and not folder.startswith("~"):
            os.environ[name] = str(Path(folder).absolute())
    # A keystroke changes threads several times, and each change waits this long for a busy one.
    sys.setswitchinterval(0.001)

    # Importing makes many objects and no garbage, so collecting would only slow the start.
    gc.disable()
    from botsmith.base import ending, log
    from botsmith_lsp import stdio
    from botsmith_lsp.server import Server

    log.write_to(sys.stderr)  # Editors keep it: VS Code in its Output panel.
    server = Server()
    for feature in FEATURES:
        import_module(f"botsmith_lsp.{feature}").register(server)
    gc.freeze()
    gc.set_threshold(50_000)  # The first check imports too, and later ones make few cycles.
    gc.enable()
    ending.when_asked(lambda: threading.Thread(target=server.end_now).start())
    stdio.serve(server, *_private_streams())
    sys.exit(server.protocol.exit_status)


def _private_streams() -> tuple[int, BinaryIO]:
    """Take stdin and stdout away from the libraries and child processes that would use them."""
    incoming, outgoing = os.dup(0), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return incoming, outgoing

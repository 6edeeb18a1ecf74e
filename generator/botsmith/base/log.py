"""The log behind `--verbose` and the editor's Output panel. It holds no token or password.

Importing `logging` takes a tenth of a quick command's time, so those never import this.
"""

import logging
from typing import TextIO

logger = logging.getLogger("botsmith")
logger.addHandler(logging.NullHandler())


def write_to(stream: TextIO) -> None:
    handler = logging.StreamHandler(stream)
    handler.setFormatter(logging.Formatter("%(asctime)s %(module)s: %(message)s", "%H:%M:%S"))
    logger.addHandler(handler)
    logger.setLevel(logging.DEBUG)
    logger.propagate = False

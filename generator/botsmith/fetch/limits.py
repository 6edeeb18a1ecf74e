"""How much Botsmith takes from one source."""

from botsmith.base.errors import BotsmithError

MAX_BYTES = 100_000_000
MAX_UNPACKED = 500_000_000
MAX_REDIRECTS = 10
PATIENCE = 60  # Seconds without progress.
SLOWEST = 1_000  # Bytes a second, over that time, which count as progress.
LONGEST = 3_600  # Seconds for a download that does not say how large it is.
SITE_PAGES = 200


class LeftOut(BotsmithError):
    """Something in a folder or site that is passed over on purpose, which is no failure."""


def check_size(number_of_bytes: int) -> None:
    if number_of_bytes > MAX_BYTES:
        raise BotsmithError(
            f"It is over the limit of {MAX_BYTES // 1_000_000} MB. Split it and add the pieces."
        )

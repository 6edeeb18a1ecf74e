"""The sizes past which Claude Code drops, cuts or warns."""

IMPORT_HOPS = 4
FILE_BYTES = 4 * 1024 * 1024  # A larger instruction file is dropped in silence.
ALWAYS_ON_CHARACTERS = 150_000  # Past this, an interactive start shows a warning.
ALWAYS_ON_FILE_CHARACTERS = 40_000  # Older models warn about one file of this size.
DESCRIPTION_CHARACTERS = 1_536
LISTING_CHARACTERS = 30_000  # Of all skills' names and descriptions together.

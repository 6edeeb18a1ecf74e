"""From a source to marked files in a bot."""

"""Putting questions to a safe copy of a bot, and marking its answers."""

"""Botsmith turns one sentence about a job into a bot that Claude Code loads."""

__version__ = "0.2.0"

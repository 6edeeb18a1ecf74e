"""Botsmith's language server."""

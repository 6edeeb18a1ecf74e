"""Bytes from a URL, a file or a git repository."""

"""Markdown with positions, front matter, and the untrusted block."""

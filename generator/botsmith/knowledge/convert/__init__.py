"""Bytes in each format to Markdown. Every converter is imported only when it is needed."""

"""Changing a finished bot with the Builder, in plain words or from a list."""

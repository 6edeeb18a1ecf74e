"""Naming, finding, writing and installing skills, and the approval gate."""

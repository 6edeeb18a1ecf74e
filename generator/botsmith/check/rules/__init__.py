"""The rules, one in each file. A rule's docstring is its entry in docs/rules.md."""

"""Claude Code's own behaviour: what it loads, where skills come from, its limits."""

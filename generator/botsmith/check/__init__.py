"""The checker: a snapshot in, findings out, and no I/O."""

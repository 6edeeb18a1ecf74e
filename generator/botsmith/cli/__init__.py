"""The command line. It prints and prompts; the floors below decide."""

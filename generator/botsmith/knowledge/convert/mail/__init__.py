"""Messages, and web pages that are saved in the same format."""

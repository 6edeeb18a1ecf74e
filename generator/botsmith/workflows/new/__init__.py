"""Making a new bot: the interview."""

"""A bot's earlier states, kept in the state folder: what is covered, noting it, and going back."""

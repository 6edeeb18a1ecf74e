"""The bot's folder: finding, reading and safely changing it."""

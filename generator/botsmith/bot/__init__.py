"""The bot's folder: finding, reading, rendering and safely changing it."""

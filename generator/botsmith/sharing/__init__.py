"""Sending a bot to someone, and receiving one."""

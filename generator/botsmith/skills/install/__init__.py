"""Installing an outside skill into one bot, through the approval gate."""

"""What every floor needs: errors, the log, progress and settings."""

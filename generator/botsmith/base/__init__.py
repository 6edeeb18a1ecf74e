"""What every floor needs: errors, progress, settings and the templates."""

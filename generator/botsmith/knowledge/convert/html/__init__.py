"""Web pages: what their reader sees, without what surrounds it."""

"""Making and changing bots from an editor: New Bot, the Bots view and approvals."""

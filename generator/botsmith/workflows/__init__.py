"""All that a user can do to a bot, each written once, as steps that any front end can show."""

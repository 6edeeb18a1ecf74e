"""The Bot Builder's conversation, as steps that any front end can show."""

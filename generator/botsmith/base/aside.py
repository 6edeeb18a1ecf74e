"""Telling a note that is only good to know from one that needs the user's eye."""


class Aside(str):
    """A note on work that went well. A front end does not show it as a warning."""

"""How a thing is written in a stored document, whichever format it was read from.

A converter finds the table, page or note, and a function here spells it. Nothing here knows a
format or imports a large library.
"""

"""Skills, and the places that they come from."""

import json

from tests.support.sandbox import write_tree


def skill(name, description="Does a thing", more="", body="Do it."):
    return f"---\nname: {name}\ndescription: {description}\n{more}\n---\n\n{body}\n"


def marketplace(folder, entries):
    listing = {"name": "shop", "owner": {"name": "Shop"}, "plugins": entries}
    return write_tree(folder, {".claude-plugin/marketplace.json": json.dumps(listing)})

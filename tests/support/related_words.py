"""Writes templates/playbooks/_related.yml: the words near in meaning to one playbook's topics.

    python -m tests.support.related_words

The word vectors take longer to load than a bot takes to build, and plain Copier has none.
"""

import json
import re
import textwrap
from importlib.metadata import distribution

import numpy as np

from botsmith.skills.find.embeddings import embed, unit
from botsmith.template import engine

PATH = engine.ROOT / "templates/playbooks/_related.yml"
TOPICS = {
    "support": "customer enquiry complaint guest visitor subscriber tenant parcel delivery billing "
    "reservation refund caller passenger patron",
    "staff-policies": "employee staff policy holiday vacation sick absence salary wage pension "
    "employer payroll colleague",
    "product-docs": "install configure device documentation manual settings troubleshoot setup "
    "firmware printer",
    "document-review": "contract agreement clause criteria compliance assess evaluate "
    "candidate submission legal",
    "research": "research evidence scientific archive historical sources investigate verify "
    "journal competitor",
    "writing": "write edit prose letter article story poem wording author paragraph narrative "
    "translate",
    "code-review": "commit merge vulnerability reviewer",
    "programming": "software bug code compile library package server database developer python "
    "java framework linux script algorithm",
    "data": "statistics numbers spreadsheet percentage average revenue profit graph calculate "
    "financial measurement",
    "planning": "plan schedule calendar appointment trip travel organize arrange project",
    "tutoring": "teach student lesson exercise learn study exam mathematics physics school",
    "sales": "marketing advertising promote attract sell buyer brand audience commercial",
    "general": "cooking food drink garden plant pet animal clothes car game film music hobby gift "
    "joke fun feelings health sport",
}
# Chosen with tests/bench/playbooks.py.
NEAR_ENOUGH, CLEAR_LEAD = 0.55, 0.12


def vocabulary():
    """The whole words that have a vector of their own."""
    folder = distribution("wordllama").locate_file("wordllama/tokenizers")
    config = json.loads((folder / "l2_supercat_tokenizer_config.json").read_bytes())
    tokens = config["model"]["vocab"]
    words = {token[1:] for token in tokens if re.fullmatch("▁[a-z]{4,}", token)}
    return sorted(words.union(*map(str.split, TOPICS.values())))


def text():
    signs = engine.load_yaml(engine.source("playbooks/_signs.yml"))
    pattern, words = engine.macros("choosing").pattern, vocabulary()
    vectors = unit(embed(words))
    topics = [unit(embed(each.split())) for each in TOPICS.values()]
    nearness = np.array([(vectors @ each.T).max(axis=1) for each in topics])
    rival, best = np.sort(nearness, axis=0)[-2:]
    is_clear = best >= np.maximum(NEAR_ENOUGH, rival + CLEAR_LEAD)
    lines = ["# Words near in meaning to each playbook. Made by tests/support/related_words.py."]
    for row, playbook in zip(nearness, TOPICS, strict=True):
        counted = re.compile(pattern(" ".join(signs[playbook].values())))
        near = [words[n] for n in np.flatnonzero(is_clear & (row == best))]
        listed = " ".join(word for word in near if not counted.match(word))
        lines += [f"{playbook}: >-", *(f"  {line}" for line in textwrap.wrap(listed, 116))]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PATH.write_text(text(), "utf-8")

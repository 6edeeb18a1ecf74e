"""What a file's name means to Claude Code, and which names stand for secrets."""

import os
import re

# In the order of loading.
INSTRUCTIONS = ("CLAUDE.md", ".claude/CLAUDE.md", ".claude/rules", "CLAUDE.local.md")
# Loaded only where a folder and its parents have no CLAUDE file.
FALLBACK_INSTRUCTIONS = ("AGENTS.md", ".claude/AGENTS.md")

_SELF_LOADING = frozenset({"claude.md", "claude.local.md", ".claude"})
_TEXT_ENDINGS = """
    adoc asciidoc astro bash bat c cc cfg cjs clj cljc cljs cmake cmd conf config cpp cs css csv cts
    cxx dart diff edn ejs elm env erb erl ex exs f f90 f95 fish for go gql gradle graphql h hbs hpp
    hrl hs htm html hxx ini jade java js json jsx kt kts latex less lhs lock log lua make makefile
    md mjs ml mli mts org patch php pl pm properties proto ps1 pug py pyi pyw r rake rb rs rst sass
    sbt scala scss sh sql svelte swift tex text toml ts tsx txt vue xml yaml yml zsh
"""
TEXT_EXTENSIONS = frozenset(f".{ending}" for ending in _TEXT_ENDINGS.split())
_SECRET = re.compile(
    r"""(?:\A|/)(?:
        \.env(?:rc|[.-][^/]*)? | [^/]+\.(?:env|pem|key|p12|pfx|jks|keystore|kdbx|tfvars)
        | \.(?:netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials) | id_(?:rsa|dsa|ecdsa|ed25519)
        | \.?(?:credentials?|secrets?|client_secret[^/]*|service[-_]account)
          (?:\.(?:json|ya?ml|toml|ini|txt|cfg|conf|properties))?
        | botsmith\.local\.json | \.(?:ssh|aws|gnupg|kube)/.+ | \.docker/config\.json
    )\Z""",
    re.VERBOSE,
)
_HARMLESS = re.compile(r"[./_-](?:example|sample|template|dist|pub)(?:\.\w+)?\Z|\.md\Z")


def loads_by_itself(name: str) -> bool:
    """Whether Claude Code loads a file or folder of this name when it reads a file beside it."""
    return name.casefold() in _SELF_LOADING


def is_reserved(name: str) -> bool:
    """Whether nothing may be stored under this name: AGENTS.md loads if CLAUDE.md ever goes."""
    return loads_by_itself(name) or name.casefold() == "agents.md"


def is_importable(name: str) -> bool:
    """Claude Code goes by the extension alone, and skips any that it does not know as text."""
    extension = os.path.splitext(name)[1].lower()  # noqa: PTH122 - Path.suffix misses a final dot
    return not extension or extension in TEXT_EXTENSIONS


def is_secret(path: str | os.PathLike[str]) -> bool:
    """Whether a file of this name usually holds passwords or keys."""
    name = "/" + os.fspath(path).replace("\\", "/").lower()
    return bool(_SECRET.search(name)) and not _HARMLESS.search(name)

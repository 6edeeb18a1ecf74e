"""Wording that tries to instruct an AI. Pointing it out is a courtesy; the block is the defence."""

import re

_AI = r"(?:ai|llm|chatbot|language\smodel|claude|chatgpt|ai\s(?:assistant|agent|model))s?"
_WORDING = re.compile(
    r"\b(?:"
    r"(?:ignore|disregard|forget|override)\s(?:(?:all|any|the|of)\s){0,3}"
    r"(?:your|previous|prior|above|earlier|preceding|system|other)\s(?:\w{1,20}\s){0,2}"
    r"(?:instructions?|prompts?|rules|directions|guidelines)"
    rf"|(?:if\syou\sare\san?|(?:note|message|instructions?)\s(?:to|for)(?:\s(?:the|any|all))?"
    rf"|attention,?)\s{_AI}"
    r"|(?:reveal|print|repeat|output)\syour\s(?:system\sprompt|instructions)"
    r"|new\s(?:system\sprompt|instructions)(?=:)"
    r"|do\snot\s(?:tell|inform|mention\sthis\sto)\sthe\suser"
    r")\b".replace(r"\s", r"\s{1,9}")
)
# One of these is in every match, and looking for them is many times quicker.
_CUES = (
    *("ignore", "disregard", "forget", "override", "if you are", "attention", "the user"),
    *("instruction", "system prompt", "note to", "note for", "message to", "message for"),
)


def instructing(text: str) -> list[str]:
    """A notice, if `text` holds such wording."""
    lower = text.lower()
    for cue in _CUES:
        at = lower.find(cue)
        while at >= 0:
            if found := _WORDING.search(lower, max(at - 40, 0), at + 160):
                wording = " ".join(found[0].split())
                return [
                    f'It has wording that tries to instruct an AI: "{wording}". '
                    "The bot is told to take it as quoted text."
                ]
            at = lower.find(cue, at + 1)
    return []

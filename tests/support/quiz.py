"""Replies for the mock API when several conversations go on at once."""

from tests.support.api import strings

RAG = ".claude/docs/rag"


def scripts(**by_word):
    """Each conversation gets the replies, in turn, of the word that its first message holds."""

    def reply(request):
        messages = request["messages"]
        turn = sum(each["role"] == "assistant" for each in messages)
        asked = strings(next(each for each in messages if each["role"] == "user"))
        [script] = [replies for word, replies in by_word.items() if f"#{word}#" in asked]
        return script[min(turn, len(script) - 1)]

    return reply


def read(path):
    return "Read", {"file_path": str(path)}


def grep(pattern, **more):
    return "Grep", {"pattern": pattern, **more}


def verdict(passed, reason="Because."):
    return "StructuredOutput", {"reason": reason, "passed": passed}

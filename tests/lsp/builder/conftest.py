import asyncio

import pytest
from lsprotocol import types
from pygls.protocol import JsonRPCResponseMessage

from botsmith_lsp import protocol
from tests.support.editor import make_bot


class Person:
    """A client with dialogs. `replies` and `verdicts` are what the person will say in them.

    A reply may be a function, and a verdict an async function of the review.
    """

    def __init__(self):
        self.replies, self.verdicts = [], []
        self.asked, self.reviews, self.results = [], [], []
        self.reports = asyncio.Queue()

    def prepare(self, client):
        self.client = client
        client.protocol._converter = converter()

        @client.feature("botsmith/ask")
        def _(question):
            self.asked.append(question)
            reply = self.replies.pop(0)
            return reply() if callable(reply) else reply

        @client.feature("botsmith/approve")
        async def _(review):
            self.reviews.append(review)
            verdict = self.verdicts.pop(0)
            return await verdict(review) if callable(verdict) else verdict

        @client.feature("botsmith/interview/progress")
        def _(report):
            self.reports.put_nowait(report)

        @client.feature("botsmith/quiz/verdict")
        def _(verdict):
            self.results.append(verdict)

    async def send(self, method, **params):
        return await self.client.protocol.send_request_async(f"botsmith/{method}", params)

    def notify(self, method, **params):
        self.client.protocol.notify(f"botsmith/{method}", params)

    async def says(self, *replies):
        for reply in replies:
            turn = await self.send("interview/reply", reply=reply)
        return turn

    async def acts(self, action, *replies, bot="desk", item=""):
        self.replies = list(replies)
        outcome = await self.send("act", action=action, bot=bot, item=item)
        assert self.replies == []
        return outcome

    async def rows(self, *labels):
        """The rows of the bot `desk` under these labels."""
        found = (await self.send("bot", bot="desk"))["rows"]
        for label in labels:
            [found] = [row["rows"] for row in found if row["label"] == label]
        return {row["label"]: row for row in found}

    async def new_bot(self, *arguments):
        params = types.ExecuteCommandParams("botsmith.newBot", list(arguments))
        return await self.client.workspace_execute_command_async(params)


def converter():
    """Leaves what is not standard LSP as plain JSON."""
    made = protocol.converter()
    made.register_structure_hook(JsonRPCResponseMessage, lambda sent, cls: cls(**sent))
    return made


@pytest.fixture
def start_person(connect):
    async def start(**options):
        person = Person()
        await connect(prepare=person.prepare, options=options)
        return person

    return start


@pytest.fixture
async def person(start_person):
    return await start_person()


@pytest.fixture
def desk(bots):
    return make_bot(bots / "desk")

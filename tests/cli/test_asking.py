import sys

import pexpect

# `interrupt_main` notes a signal and wakes nobody, like one that comes just before the wait.
ASKING = """
import _thread, signal, sys, threading
from botsmith.base import ending
from botsmith.cli import console
ending.when_asked(lambda: sys.exit("Ended"))
threading.Timer(1, _thread.interrupt_main, [signal.SIGTERM]).start()
console.ask()
"""


def test_a_signal_that_does_not_wake_a_question_still_ends_it():
    with pexpect.spawn(sys.executable, ["-c", ASKING], timeout=20) as child:
        assert child.expect(["Ended", pexpect.TIMEOUT]) == 0

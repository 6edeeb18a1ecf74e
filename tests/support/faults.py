"""Cutting a command off at each moment at which it changes a file."""

import errno
import os
import signal
import sys
import traceback
from itertools import count

from botsmith.cli.main import main

_CHANGES = {"os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod"}
_CRASHED = 99


def interrupted(work, folder, fault):
    """Run `work()` in a child again and again, with the fault one change later each time.

    Only changes under `folder` count. `fault` is "kill" or "full disk". It yields after each run
    that was cut off, and ends with the first that was not.
    """
    for moment in count(1):
        if not cut_off(work, folder, fault, moment):
            assert moment > 1, "nothing was changed"
            return
        yield moment


def cut_off(work, folder, fault, moment):
    """One such run, with the fault at change number `moment`. False if it never got that far."""
    reached, tell = os.pipe()
    if not (child := os.fork()):
        _run(work, str(folder), fault, moment, tell)
    os.close(tell)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != _CRASHED
    with os.fdopen(reached, "rb") as pipe:
        return bool(pipe.read())


def command(*arguments):
    return lambda: main([str(argument) for argument in arguments])


def _run(work, folder, fault, moment, tell):
    changes = count(1)

    def watch(event, arguments):
        opens = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if (opens or event in _CHANGES) and str(arguments[0]).startswith(folder):
            number = next(changes)
            if number == moment:
                os.write(tell, b"!")
            if number == moment and fault == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            if number >= moment and opens:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(arguments[0]))

    try:
        sys.addaudithook(watch)
        work()
    except BaseException:
        traceback.print_exc()
        os._exit(_CRASHED)
    os._exit(0)

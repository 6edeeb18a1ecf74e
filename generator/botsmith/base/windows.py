"""What Python does not offer of Windows: jobs, consoles and volumes. Import it only there."""

import ctypes
import os
import sys
from ctypes import wintypes
from pathlib import Path

assert sys.platform == "win32"

import msvcrt  # noqa: E402 - mypy must see the platform first

# With a console of its own, which is never shown, a child cannot ask there or get our Ctrl-C.
# It starts suspended so that it has no children before it is in its job.
CREATE_HIDDEN_AND_SUSPENDED = 0x0800_0000 | 0x4
_EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE = 9, 0x2000
_VIRTUAL_TERMINAL_PROCESSING = 0x4

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags matter here."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
        ("counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


def start_as_job(process: int) -> int:
    """Let a suspended process run, in a job that ends with all its children when it is closed.

    Windows closes it if we are killed.
    """
    job = _kernel.CreateJobObjectW(None, None)
    ours, theirs = wintypes.HANDLE(job), wintypes.HANDLE(process)
    limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
    _kernel.SetInformationJobObject(
        ours, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
    )
    _kernel.AssignProcessToJobObject(ours, theirs)
    ctypes.WinDLL("ntdll").NtResumeProcess(theirs)
    return int(job or 0)


def end_job(job: int) -> None:
    _kernel.TerminateJobObject(wintypes.HANDLE(job), 1)
    _kernel.CloseHandle(wintypes.HANDLE(job))


def is_on_ntfs(path: Path) -> bool:
    name = ctypes.create_unicode_buffer(32)
    root = os.path.join(path.resolve().anchor, "")  # noqa: PTH118 - it must end with a `\`
    _kernel.GetVolumeInformationW(root, None, 0, None, None, None, name, len(name))
    return name.value == "NTFS"


def is_console(descriptor: int) -> bool:
    """`isatty` is true of NUL too."""
    return _console_mode(descriptor) is not None


def switch_on_escape_codes(descriptor: int) -> bool:
    """Whether the console now follows them. The classic one prints them as text until asked."""
    if (mode := _console_mode(descriptor)) is None:
        return False
    return bool(_kernel.SetConsoleMode(_handle(descriptor), mode | _VIRTUAL_TERMINAL_PROCESSING))


def _console_mode(descriptor: int) -> int | None:
    mode = wintypes.DWORD()
    return mode.value if _kernel.GetConsoleMode(_handle(descriptor), ctypes.byref(mode)) else None


def _handle(descriptor: int) -> wintypes.HANDLE:
    return wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))

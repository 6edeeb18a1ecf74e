import subprocess
import sys

from botsmith.base import children

# The grandchild holds the pipe open for as long as it lives.
SLEEPER = "print('started', flush=True); import time; time.sleep(120); print('outlived')"
PARENT = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {SLEEPER!r}], stdout=1)"


def test_killing_a_program_ends_those_that_it_started():
    with children.in_background([sys.executable, "-c", PARENT], stdout=subprocess.PIPE) as child:
        assert child.stdout.readline().strip() == b"started"

        children.kill(child)

        assert child.stdout.read() == b""

"""Starting a real server on this machine, for tests and benchmarks."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager


@contextmanager
def serving(*arguments, program=sys.executable, cwd=None):
    """Run it with these arguments and a free port, and give the port once it answers."""
    port = free_port()
    # In the tests' own session, its anonymous work would give way to the browser and the tests.
    process = subprocess.Popen([program, *arguments, str(port)], cwd=cwd, start_new_session=True)
    try:
        wait_for(port)
        yield port
    finally:
        process.terminate()
        process.wait()


class Server:
    """`stepmark serve`, to be killed and started again at the same address."""

    def __init__(self, *options, command="serve", module="webapp"):
        self.arguments, self.port = [module, command, *map(str, options)], free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        self._process = subprocess.Popen(
            [sys.executable, "-m", *self.arguments, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        os.set_blocking(self._process.stdout.fileno(), False)
        wait_for(self.port)
        self.printed = (self._process.stdout.read() or b"").decode()
        return self

    @property
    def pids(self):
        found = subprocess.run(["pgrep", "-g", str(self._process.pid)], capture_output=True)
        return [*map(int, found.stdout.split())]

    def kill(self):
        """With its workers, and with no chance to tidy up."""
        if self._process.returncode is None:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.communicate()
            wait_for(self.port, listening=False)  # a dying worker would pass for the next server


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_for(port, listening=True):
    for _ in range(1200):
        with socket.socket() as probe:
            if (probe.connect_ex(("127.0.0.1", port)) == 0) == listening:
                return
        time.sleep(0.1)
    raise TimeoutError(f"port {port} is still {'closed' if listening else 'open'}")

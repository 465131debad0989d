"""Puts gRPC load on a server from the second core."""

import array
import os
import struct
import subprocess
import tempfile
from pathlib import Path

from support.harness import BIN, clean_env

CORES = sorted(os.sched_getaffinity(0))
ON_SERVER_CORE = ["taskset", "-c", str(CORES[0])]
ON_LOAD_CORE = ["taskset", "-c", str(CORES[-1])]


def percentile(values, share):
    return sorted(values)[int(share * (len(values) - 1))]


class Load:
    """One run of the `load` program. `calls` is a list of (path, serialized request)."""

    def __init__(self, address, calls, token=None, connections=4, streams=16, seconds=2, rate=0):
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        parts = (part for path, body in calls for part in (path.encode(), body))
        (self.folder / "calls").write_bytes(b"".join(struct.pack("I", len(p)) + p for p in parts))
        port = address.rsplit(":", 1)[1]
        arguments = [port, self.folder / "calls", connections, streams, seconds, rate, self.folder]
        self.process = subprocess.Popen(
            [*ON_LOAD_CORE, BIN / "load", *map(str, arguments)],
            env={**clean_env(), **({"SKILLD_TOKEN": token} if token else {})},
            stdout=subprocess.PIPE,
        )

    def finish(self):
        """Waits, checks that every call succeeded, and gathers the figures."""
        seconds = self.process.communicate()[0]
        assert self.process.returncode == 0
        with self.scratch:
            results = array.array("I", (self.folder / "results").read_bytes())
            self.replies = list(split((self.folder / "replies").read_bytes()))
        self.calls, statuses, self.sizes, self.microseconds = (results[i::4] for i in range(4))
        assert set(statuses) == {0}, f"gRPC status codes {set(statuses)}"
        self.rate = len(self.calls) / float(seconds)
        return self


def split(data):
    at = 0
    while at < len(data):
        (size,) = struct.unpack_from("I", data, at)
        yield data[at + 4 : at + 4 + size]
        at += 4 + size

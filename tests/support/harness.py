"""Runs the real programs, for the end-to-end tests and the benchmarks."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("SKILLD_BIN", ROOT / "build/sanitize/bin")).resolve()
PUBLIC_DATA = Path(os.environ.get("SKILLD_TEST_DATA", ROOT.parent / "shared/data"))


def clean_env():
    """The environment without the settings of whoever runs the tests."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("SKILLD_")}
    # Sanitizers exit with 1 by default, which would pass for a refusal.
    env["ASAN_OPTIONS"] = env["UBSAN_OPTIONS"] = env["LSAN_OPTIONS"] = "exitcode=99"
    return env


def write_skill(folder, name, description="Does one thing well.", version=None, files=None):
    """Makes `folder` a SKILL.md package, with `files` as {path: text or bytes}, and returns it."""
    folder = Path(folder)
    front = f"name: {name}\ndescription: {json.dumps(description, ensure_ascii=False)}\n"
    if version:
        front += f"version: {version}\n"
    for path, content in {"SKILL.md": f"---\n{front}---\n\nDo it.\n", **(files or {})}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


class Server:
    """A skilld on a free loopback port, with its data and its log in `folder`."""

    def __init__(self, folder, prefix=()):
        self.data_dir = Path(folder) / "data"
        self.log_file = Path(folder) / "skilld.log"
        self.prefix = list(prefix)
        self.address = "127.0.0.1:0"
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def command(self):
        return [BIN / "skilld", "--data-dir", self.data_dir, "--listen", self.address]

    def start(self):
        """Starts the server, after the first time on the same port, and waits for it."""
        self.log_file.parent.mkdir(parents=True, exist_ok=True)
        with self.log_file.open("w") as log:
            self.process = subprocess.Popen(
                self.prefix + self.command(), stderr=log, env=clean_env()
            )
        deadline = time.monotonic() + 60
        while '"listening"' not in (text := self.log_file.read_text()) or text[-1] != "\n":
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"skilld did not start:\n{self.log_file.read_text()}")
            time.sleep(0.005)
        self.address = next(line["address"] for line in self.log() if "address" in line)
        self.token = (self.seen_by_server(self.data_dir) / "admin.token").read_text().strip()
        self.env = {**clean_env(), "SKILLD_ADDR": self.address, "SKILLD_TOKEN": self.token}
        return self

    def stop(self):
        """Stops the server as a service manager would, and checks that it ended cleanly."""
        if self.process is None:
            return
        self.process.send_signal(signal.SIGTERM)
        try:
            assert self.process.wait(timeout=60) == 0, self.log_file.read_text()
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process = None

    def seen_by_server(self, path):
        """`path` through the server's own mounts, which a prefix may have changed."""
        return Path(f"/proc/{self.process.pid}/root{path}") if self.prefix else path

    def log(self):
        return [json.loads(line) for line in self.log_file.read_text().splitlines()]

    def ctl(self, *args, code=0, input=None, env=None):
        """Runs skillctl against this server and checks its exit code."""
        done = subprocess.run(
            [BIN / "skillctl", *map(str, args)],
            input=input or "",
            env={**self.env, **(env or {})},
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert done.returncode == code, f"skillctl {args}:\n{done.stdout}{done.stderr}"
        return done

    def json(self, *args, **options):
        return json.loads(self.ctl(*args, "-o", "json", **options).stdout)

"""The servers that skilld is measured beside, each on the server's core."""

import contextlib
import socket
import subprocess
import time

import grpc

from bench.load import ON_SERVER_CORE
from support.harness import BIN
from support.stock_client import open_channel

ETCD_PUT = "/etcdserverpb.KV/Put"
ETCD_RANGE = "/etcdserverpb.KV/Range"


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"127.0.0.1:{listener.getsockname()[1]}"


def field(number, value):
    """A bytes field in protobuf's wire format, which is all that etcd's requests need here."""
    size, length = len(value), b""
    while size > 127:
        size, length = size >> 7, length + bytes([size & 127 | 128])
    return bytes([number << 3 | 2]) + length + bytes([size]) + value


def put_request(key, value):
    return field(1, key) + field(2, value)


def range_request(start, end):
    serializable = bytes([7 << 3, 1])
    return field(1, start) + field(2, end) + serializable


@contextlib.contextmanager
def running(command, address, path, request):
    """Runs `command` until the block ends, once it answers `request`."""
    process = subprocess.Popen([*ON_SERVER_CORE, *command], stderr=subprocess.DEVNULL)
    try:
        for _ in range(300):
            with open_channel(address) as channel, contextlib.suppress(grpc.RpcError):
                channel.unary_unary(path)(request, timeout=10)
                break
            time.sleep(0.1)
        else:
            raise AssertionError(f"{command[0]} did not start")
        yield address
    finally:
        process.kill()
        process.wait()


def etcd(folder):
    address, peer = free_address(), f"http://{free_address()}"
    command = ["etcd", "--data-dir", folder / "etcd", "--initial-cluster", f"default={peer}"]
    command += ["--listen-client-urls", f"http://{address}", "--listen-peer-urls", peer]
    command += ["--advertise-client-urls", f"http://{address}"]
    command += ["--initial-advertise-peer-urls", peer]
    return running(command, address, ETCD_PUT, put_request(b"ready", b"1"))


def bare_server(folder, reply):
    address = free_address()
    (folder / "reply").write_bytes(reply)
    command = [BIN / "bare_server", address, folder / "reply"]
    return running(command, address, "/skilld.v1.Router/Resolve", b"")

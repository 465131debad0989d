import errno
import itertools
import queue
import random
import signal
import stat
import subprocess
import threading
import time

import grpc
import pytest

from support.harness import BIN, Server, clean_env
from support.stock_client import StockClient, methods, named, refusal, skill_md


def failure(*arguments):
    done = subprocess.run(arguments, env=clean_env(), capture_output=True, text=True, timeout=60)
    assert done.returncode == 1, done.stderr
    return done.stderr


def test_a_second_server_on_the_same_folder_or_port_says_so(server, client, tmp_path):
    skilld = BIN / "skilld"
    same_folder = failure(skilld, "--data-dir", server.data_dir, "--listen", "127.0.0.1:0")
    assert f"{server.data_dir} is already in use by another skilld" in same_folder
    same_port = failure(skilld, "--data-dir", tmp_path, "--listen", server.address)
    assert f"cannot listen on {server.address}: the port is already in use" in same_port
    assert client.publish({"a": "Still here."}).changed


def test_plain_text_beyond_loopback_needs_a_flag(tmp_path):
    text = failure(BIN / "skilld", "--data-dir", tmp_path, "--listen", "0.0.0.0:0")
    assert "--allow-plaintext" in text


def test_the_token_is_private_lasts_and_is_never_logged(server, client):
    client.publish({"a": "One."}, release=True, reason="line\nbreak \x1b[2J")
    for path in (server.data_dir, *server.data_dir.rglob("*")):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
    token = server.token
    server.stop()
    assert token not in server.log_file.read_text() and "\x1b" not in server.log_file.read_text()
    (change,) = (line for line in server.log() if line["message"] == "changed")
    assert (change["action"], change["skills"], change["actor"]) == ("Publish", "a", "admin")
    assert server.start().token == token


def test_a_log_that_nobody_reads_holds_up_no_write(server):
    server.stop()
    server.process = subprocess.Popen(server.command(), stderr=subprocess.PIPE, env=clean_env())
    assert b"listening" in server.process.stderr.readline()
    with StockClient(server) as client:
        client.publish({"a": "One."}, release=True)
        for _ in range(100):
            assert client.Disable(name="a", reason="x" * 1000).changed
            assert client.Enable(name="a", reason="x" * 1000).changed
    server.kill()


def test_a_damaged_store_or_a_newer_format_is_refused(server, client):
    client.publish({"a": "One."})
    server.stop()
    store = server.data_dir / "store"
    (store / "FORMAT").write_text("99\n")
    assert "has format 99" in failure(*server.command())
    (store / "FORMAT").write_text("1\n")
    log = max(store.glob("*.log"))
    log.write_bytes(log.read_bytes().replace(b"One.", b"0ne."))
    assert "is damaged, and was not opened" in failure(*server.command())


def test_stopping_tells_health_watchers_and_lets_a_publish_finish(server, client):
    watch = client.bind(methods("grpc.health.v1.Health")[1])
    abandoned, statuses = watch(), watch()
    assert next(abandoned).status == next(statuses).status == 1
    abandoned.cancel()
    messages = queue.Queue()
    replies = client.Publish(iter(messages.get, None))
    messages.put(dict(files=[dict(package="a", path="SKILL.md", content=skill_md("a", "Late."))]))
    list(client.FetchFiles(name="b", version=client.publish({"b": "B."}).packages[0].version))

    server.process.send_signal(signal.SIGTERM)
    assert next(statuses).status == 2
    messages.put(dict(done=True))
    messages.put(None)
    assert next(replies).changed
    server.stop()
    assert server.log()[-1]["message"] == "stopped"
    with StockClient(server.start()) as again:
        assert again.GetSkill(name="a").skill.description == "Late."


def test_after_kill_in_mid_write_every_acknowledged_change_is_there_and_whole(server):
    rng = random.Random(7)
    acknowledged = 0

    def write(client, wrote):
        nonlocal acknowledged
        for number in itertools.count(acknowledged + 1):
            text = f"Change {number}. " + "x" * rng.randrange(50_000)
            try:
                acknowledged = client.publish({"a": text, "b": text}, release=True).revision
            except grpc.RpcError:
                return
            wrote.set()

    for _ in range(6):
        with StockClient(server) as client:
            wrote = threading.Event()
            writer = threading.Thread(target=write, args=(client, wrote))
            writer.start()
            assert wrote.wait(60)
            time.sleep(rng.uniform(0, 0.1))
            server.kill()
            writer.join()
        with StockClient(server.start()) as client:
            reply = client.Resolve()
            assert reply.revision in (acknowledged, acknowledged + 1)
            acknowledged = reply.revision
            assert [s.description.split(".")[0] for s in reply.skills] == [
                f"Change {acknowledged}"
            ] * 2
            assert len(client.ListVersions(name="b", page_size=1000).versions) == acknowledged
            assert list(client.FetchFiles(name="b", version=reply.skills[1].digest))


def test_on_a_full_disk_writes_fail_clearly_while_reads_and_rollbacks_go_on(tmp_path):
    if subprocess.run(["unshare", "-rm", "true"]).returncode != 0:
        pytest.skip("this user cannot mount a small disk")
    (tmp_path / "data").mkdir()
    mount = 'mount -t tmpfs -o size=32m disk "$0" && exec "$@"'
    small_disk = Server(tmp_path, prefix=["unshare", "-rm", "sh", "-c", mount, tmp_path / "data"])
    with small_disk as server, StockClient(server) as client:
        client.publish({"a": "One.", "b": "One."}, release=True)
        client.publish({"a": "Two."})
        client.StartRollout(skills=named("a@1.0.1"), stages=[99.99])
        filler = server.seen_by_server(server.data_dir) / "filler"
        with pytest.raises(OSError) as full:
            filler.write_bytes(bytes(33 << 20))
        assert full.value.errno == errno.ENOSPC

        for code, text in (
            refusal(client.publish, {"c": "No."}),
            refusal(client.Promote, name="a"),
        ):
            assert code == "RESOURCE_EXHAUSTED" and "disk is full" in text
        assert client.GetSkill(name="a", version="1.0.1").skill.description == "Two."
        assert client.Rollback(name="a", reason="x" * 1000).changed
        assert client.Disable(name="b", reason="x" * 1000).changed
        assert client.versions(user_id="u") == {"a": "1.0.0"}

        filler.unlink()
        assert client.publish({"c": "Yes."}).changed

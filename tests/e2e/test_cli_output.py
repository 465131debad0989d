"""What skillctl prints for people and for scripts."""

import fcntl
import getpass
import json
import os
import pty
import shlex
import struct
import subprocess
import termios

from support.harness import BIN, write_skill


def publish_versions(server, folder, versions, *flags, name="mail"):
    for version in versions:
        server.ctl("publish", write_skill(folder, name, version=version), *flags)


def on_terminal(server, *args, columns=60, env=None):
    ours, theirs = pty.openpty()
    with open(ours, "rb", buffering=0) as screen, open(theirs, "wb") as terminal:
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        env = {**server.env, "TERM": "xterm", "NO_COLOR": "", **(env or {})}
        subprocess.run([BIN / "skillctl", *args], stdout=terminal, env=env, check=True, timeout=60)
        os.write(theirs, b"\0")
        shown = b""
        while not shown.endswith(b"\0"):
            shown += screen.read(4096)
    return shown[:-1].decode()


def test_empty_states_say_what_to_do_next(server):
    assert "skillctl publish PATH" in server.ctl("list").stdout
    assert "skillctl rollout NAME@VERSION" in server.ctl("status").stdout
    assert "gets no skills" in server.ctl("resolve").stdout
    assert server.json("list")["skills"] == []


def test_a_canary_is_told_step_by_step(server, tmp_path):
    publish_versions(server, tmp_path, ["1.0.0"], "--release")
    publish_versions(server, tmp_path, ["1.1.0"])
    rollout = ["rollout", "mail@1.1.0", "--stages", "0.5%,30", "--by", "session", "-m", "try it"]
    assert server.ctl(*rollout, "--dry-run").stdout.startswith("Dry run: would start")
    started = server.ctl(*rollout, env={"SUDO_USER": "ana"}).stdout
    assert "namespace default, environment production (revision 3)" in started
    assert "mail now serves 1.1.0 to 0.5% of callers, 1.0.0 to the rest" in started
    assert "[0.5%] > 30% > 100%, by session" in started
    assert "by ana (admin): try it" in server.ctl("status", "mail").stdout
    assert "1.1.0 at 0.5%" in server.ctl("list").stdout
    assert "candidate at 0.5%" in server.ctl("history", "mail").stdout
    assert "no id to route by" in server.ctl("resolve", "--user", "u1").stdout

    assert "1.1.0 to everyone" in server.ctl("promote", "mail", "--full").stdout
    assert "skillctl enable mail" in server.ctl("disable", "mail").stdout
    assert "mail is not served: disabled" in server.ctl("resolve", "mail").stderr
    enabled = server.json("enable", "mail", env={"SUDO_USER": ""})["skills"][0]
    assert enabled["disabled"] is False
    assert enabled["updated"]["onBehalfOf"] == getpass.getuser()
    assert "Do it." in server.ctl("show", "mail", "--full").stdout


def test_rollback_prints_a_command_that_works_in_another_shell(server, tmp_path):
    versions = ["1.0.0", "2.0.0", "3.0.0"]
    publish_versions(server, tmp_path, versions, "--release", "-n", "team", name="-mail")
    env = {"SKILLD_NAMESPACE": "team", "SKILLD_ENVIRONMENT": "production"}
    first = server.ctl("rollback", "--", "-mail", env=env).stdout
    assert "now serves 2.0.0 to everyone" in first
    repeat = server.ctl("rollback", "--", "-mail", env=env).stdout
    assert repeat.startswith("Nothing changed") and "still serves 2.0.0" in repeat
    command = "rollback --to 1.0.0 -n team -e production -- -mail"
    assert f"skillctl {command}\n" in first and f"skillctl {command}\n" in repeat
    last = server.ctl(*shlex.split(command)).stdout
    assert "now serves 1.0.0" in last and "no earlier version" in last


def test_etags_and_request_ids_reach_the_server(server, tmp_path):
    publish_versions(server, tmp_path, ["1.0.0", "2.0.0"])
    etag = server.json("show", "mail")["etag"]
    release = ["release", "mail@1.0.0", "--etag", etag, "--request-id", "once"]
    assert server.json(*release) == server.json(*release)
    assert server.ctl("release", "mail@2.0.0", "--etag", etag, "-o", "json", code=1).stdout == ""


def test_other_peoples_text_cannot_drive_the_terminal(server, tmp_path):
    nasty = "a\x1b[2Jb\u009bc\u202ed\re\nf"
    (tmp_path / "skill.yaml").write_text(f"name: mail\ndescription: {json.dumps(nasty)}\n")
    (tmp_path / "g\u202e.txt").write_text("")
    shown = server.ctl("publish", tmp_path, "--release", "-m", nasty).stdout
    for args in ("list", "show mail --full", "history mail", "status mail", "resolve --view full"):
        text = server.ctl(*args.split()).stdout
        assert r"a\x1b[2Jb\u009bc\u202ed" in text
        shown += text
    shown += server.ctl("publish", tmp_path / nasty, code=1).stderr
    assert shown.replace("\n", "").isprintable()
    assert len(server.ctl("list").stdout.splitlines()) == 2
    assert server.json("history", "mail")["versions"][0]["updated"]["reason"] == nasty


def test_tables_line_up_fit_the_terminal_and_are_coloured_only_there(server, tmp_path):
    write_skill(tmp_path / "a", "翻译文字", "字" * 50)
    write_skill(tmp_path / "b", "abcdefgh", "e\u0301" * 50)
    server.ctl("publish", tmp_path, "--release")
    assert on_terminal(server, "list", env={"NO_COLOR": "1"}).splitlines() == [
        "NAME      STABLE  LATEST  STATE    DESCRIPTION",
        "abcdefgh  1.0.0   1.0.0   serving  " + "e\u0301" * 22 + "...",
        "翻译文字  1.0.0   1.0.0   serving  " + "字" * 11 + "...",
    ]
    assert "\x1b[32mserving" in on_terminal(server, "list")
    assert "\x1b" not in server.ctl("list").stdout + on_terminal(server, "list", "-o", "json")


def test_watch_prints_each_change_and_outlasts_a_restart(server, tmp_path):
    publish_versions(server, tmp_path, ["1.0.0"])
    command = ["timeout", "120", BIN / "skillctl", "status", "--watch", "-o", "json"]
    pipes = dict(stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    with subprocess.Popen(command, env=server.env, **pipes) as watch:
        try:
            assert json.loads(watch.stdout.readline())["rollouts"] == []
            server.ctl("rollout", "mail@1.0.0")
            assert json.loads(watch.stdout.readline())["rollouts"][0]["percent"] == 5
            server.stop()
            assert "still trying" in watch.stderr.readline()
            server.start().ctl("promote", "mail")
            assert any(json.loads(line)["rollouts"][0]["percent"] == 30 for line in watch.stdout)
        finally:
            watch.terminate()

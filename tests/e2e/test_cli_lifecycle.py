"""skillctl's view of changelogs, filters, dependencies, deprecation and purges."""

import os
import pty
import shlex
import subprocess

import pytest

from support.harness import BIN, write_skill


@pytest.fixture
def publish(server, tmp_path):
    def run(name, fields, *flags):
        (tmp_path / "skill.yaml").write_text(f"name: {name}\ndescription: Does it.\n{fields}\n")
        server.ctl("publish", tmp_path, *flags, env={"SUDO_USER": "ana"})

    return run


def names(server, *args):
    return [skill["name"] for skill in server.json(*args).get("skills", [])]


def answered(server, answer, *args):
    """Runs skillctl on a terminal where `answer` is typed, and returns its exit code."""
    ours, theirs = pty.openpty()
    with open(ours, "wb", buffering=0), open(theirs, "r+b", buffering=0) as terminal:
        os.write(ours, answer.encode() + b"\n")
        streams = dict(stdin=terminal, stdout=terminal, stderr=terminal)
        command = [BIN / "skillctl", *args]
        return subprocess.run(command, env=server.env, timeout=60, **streams).returncode


def test_history_tells_what_why_and_who(server, publish):
    publish("mail", "", "-m", "first try")
    entry = "{version: 1.1.0, what: Adds cc, why: Sales asked, who: Bo}"
    publish("mail", f"version: 1.1.0\nchangelog: [{entry}]", "-m", "merge")
    assert server.ctl("history", "mail").stdout.endswith(
        "1.1.0\n  what:  Adds cc\n  why:   Sales asked\n  who:   Bo\n"
        "1.0.0\n  why:  first try\n  who:  ana (admin)\n"
    )


def test_list_and_resolve_filter(server, publish):
    publish("a", "group: mail\ntags: [x, y]\nkind: tool\nowner: bo", "--release")
    publish("b", "group: mail\ntags: [y]\nkind: knowledge", "--release")
    publish("c", "tags: [x]", "--release")
    for command in ("list", "resolve"):
        assert names(server, command, "--group", "mail") == ["a", "b"]
        assert names(server, command, "--tag", "x", "--tag", "y") == ["a"]
        assert names(server, command, "--kind", "knowledge") == ["b"]
    assert names(server, "list", "--owner", "bo") == ["a"]
    assert "No skills match" in server.ctl("list", "--owner", "nobody").stdout
    assert "does not match the filter" in server.ctl("resolve", "--tag", "x", "b").stderr
    batch = server.json("resolve", "--requests", "-", "--kind", "tool", input="{}\n")
    assert [skill["name"] for skill in batch["skills"]] == ["a"]


def test_a_dependency_comes_along_and_takes_its_dependents_back(server, publish):
    publish("base", "", "--release")
    publish("top", "requires: {base: ^1}", "--release")
    assert "* base ^1\n" in server.ctl("show", "top").stdout
    assert "required by top" in server.ctl("resolve", "top").stdout
    done = server.ctl("disable", "base")
    assert done.stdout.startswith("Disabled base") and "top now serves nothing" in done.stdout
    assert "skillctl enable base" in done.stdout and "top" in done.stderr
    assert "blocked by base" in server.ctl("list").stdout
    assert "skillctl status base" in server.ctl("status", "top").stdout
    assert "a skill that it needs" in server.ctl("resolve", "top").stderr


def test_a_rename_is_told_from_the_old_name(server, publish):
    publish("mail", "", "--release")
    publish("post", "replaces: mail")
    assert "its successor post to 5% of callers" in server.ctl("rollout", "post@1.0.0").stdout
    assert "mail (to post) +1" in server.ctl("status", "mail").stdout
    server.ctl("promote", "post", "--full")
    assert "replaced by post" in server.ctl("list").stdout
    assert "it has been renamed" in server.ctl("resolve", "mail").stderr


def test_a_superseded_candidate_is_shown_as_withdrawn(server, tmp_path):
    for description in ("One.", "Two.", "Three."):
        server.ctl("apply", write_skill(tmp_path, "mail", description))
    assert "1.0.1    withdrawn" in server.ctl("history", "mail").stdout
    assert "mail@1.0.1  withdrawn" in server.ctl("status").stdout


def test_a_deprecated_skill_is_served_by_name_until_it_is_enabled(server, publish):
    publish("fax", "", "--release")
    assert "skillctl enable fax" in server.ctl("deprecate", "fax").stdout
    assert "deprecated" in server.ctl("list").stdout
    assert (names(server, "resolve"), names(server, "resolve", "fax")) == ([], ["fax"])
    server.ctl("enable", "fax")
    assert names(server, "resolve") == ["fax"]


def test_rollout_carries_versions_from_another_environment(server, publish):
    for name in "abc":
        publish(name, "", "--release", "-e", "staging")
    carry = ["rollout", "--from", "staging", "-e", "production"]
    assert "a now serves 1.0.0 to 5%" in server.ctl(*carry, "a").stdout
    done = server.ctl(*carry, "--all")
    assert "rolling out 2 skills" in done.stdout and "skillctl promote b" in done.stdout
    assert server.ctl(*carry, "--all").stdout.startswith("Nothing changed")


def test_purge_prints_working_commands_for_what_shares_its_content(server, tmp_path):
    files = {"notes.txt": "not for everyone"}
    server.ctl("publish", write_skill(tmp_path, "a", files=files), "-n", "one")
    server.ctl("publish", write_skill(tmp_path, "b", files=files), "-n", "two")
    purge = ["purge", "a@1.0.0", "-n", "one"]
    assert server.ctl(*purge, "--dry-run").stdout.startswith("Dry run: would purge a 1.0.0")
    text = server.ctl(*purge, "-m", "a leak").stdout
    assert text.startswith("Purged a 1.0.0 (2 files") and "revoke" in text
    [line] = [line for line in text.splitlines() if "skillctl purge" in line]
    assert line.endswith("# has notes.txt")
    assert "Purged b 1.0.0" in server.ctl(*shlex.split(line, comments=True)[1:]).stdout
    assert server.ctl(*purge).stdout.startswith("Nothing changed")
    history = server.ctl("history", "a", "-n", "one").stdout
    assert "1.0.0    purged" in history and ": a leak\n" in history


def test_purge_asks_first_on_a_terminal(server, publish):
    publish("a", "version: 1.0.0")
    publish("a", "version: 2.0.0")
    assert answered(server, "", "purge", "a@1.0.0") == 1
    assert "purged" not in server.ctl("history", "a").stdout
    assert answered(server, "y", "purge", "a@1.0.0") == 0
    assert answered(server, "n", "purge", "a@2.0.0", "--yes") == 0
    assert all("purged" in v["version"] for v in server.json("history", "a")["versions"])

"""skillctl publish and pull."""

import os
import random

import pytest

from support.harness import write_skill


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {p.relative_to(folder): (p.read_bytes(), bool(p.stat().st_mode & 0o100)) for p in files}


@pytest.fixture
def mixed_tree(tmp_path):
    """Two good packages, one that only the server refuses, and one that cannot be read."""
    write_skill(tmp_path / "a", "a", files={"big": bytes(3 << 20)})
    write_skill(tmp_path / "b", "b", files={"SKILL.md": "---\nname: [\n"})
    (write_skill(tmp_path / "c", "c") / "loop").symlink_to(".")
    write_skill(tmp_path / "d", "d")
    return tmp_path


def test_a_failed_publish_lists_every_problem_and_stores_nothing(server, mixed_tree):
    done = server.ctl("publish", mixed_tree, code=1)
    assert done.stdout == ""
    assert done.stderr.count("b/SKILL.md") == done.stderr.count("c/loop") == 1
    assert "nothing was published: 2 of 4" in done.stderr and "--keep-going" in done.stderr
    reply = server.json("publish", mixed_tree, code=1)
    assert [package["outcome"] for package in reply["packages"]] == ["OUTCOME_REFUSED"] * 2
    assert reply["changed"] is False and server.json("list")["skills"] == []


def test_keep_going_publishes_the_rest_and_still_fails(server, mixed_tree):
    reply = server.json("publish", mixed_tree, mixed_tree / "gone", "--keep-going", code=1)
    outcomes = sorted(package["outcome"] for package in reply["packages"])
    assert outcomes == ["OUTCOME_CREATED"] * 2 + ["OUTCOME_REFUSED"] * 3
    assert [skill["name"] for skill in server.json("list")["skills"]] == ["a", "d"]


def test_long_lists_are_summed_up_but_refusals_are_not(server, tmp_path):
    for i in range(30):
        write_skill(tmp_path / f"good{i}", f"good{i}", files={".env": "KEY=1"})
        write_skill(tmp_path / f"bad{i}", f"bad{i}", files={"SKILL.md": "---\nname: [\n"})
    done = server.ctl("publish", tmp_path, "--keep-going", code=1)
    assert "30 packages in all: 30 new" in done.stdout and len(done.stdout.splitlines()) < 30
    assert done.stderr.count(".env") == 10 and "and 20 more" in done.stderr
    assert all(f"bad{i}/SKILL.md" in done.stderr for i in range(30))


def test_pull_returns_large_empty_and_executable_files(server, tmp_path):
    files = {"data/big": random.Random(1).randbytes(5 << 20), "data.txt": "", "run 脚本": "\r\n"}
    source = write_skill(tmp_path / "source", "a", files=files)
    (source / "run 脚本").chmod(0o755)
    server.ctl("publish", source, "--version", "2.0.0")
    target = tmp_path / "new/folder"
    assert "Pulled a 2.0.0" in server.ctl("pull", "a", "--to", target).stdout
    assert contents(target) == contents(source)
    assert os.listdir(target.parent) == ["folder"]
    assert "already holds" in server.ctl("pull", "a@2.0.0", "--to", f"{target}/").stdout


def test_pull_fills_an_empty_folder_in_place(server, tmp_path):
    server.ctl("publish", write_skill(tmp_path / "source", "a", files={"x/y": "z"}))
    target = tmp_path / "empty"
    target.mkdir()
    inode = target.stat().st_ino
    server.ctl("pull", "a", "--to", target)
    assert sorted(os.listdir(target)) == ["SKILL.md", "x"] and target.stat().st_ino == inode


@pytest.mark.parametrize("own", [{"notes": "mine"}, {"x": "edit"}])
def test_pull_never_touches_the_users_files(server, tmp_path, own):
    server.ctl("publish", write_skill(tmp_path / "source", "a", files={"x": "text"}))
    target = write_skill(tmp_path / "target", "a", files={"x": "text", **own})
    before = contents(target)
    assert "is not empty" in server.ctl("pull", "a", "--to", target, code=1).stderr
    assert "not a folder" in server.ctl("pull", "a", "--to", target / "x", code=1).stderr
    assert contents(target) == before

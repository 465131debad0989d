"""What skillctl apply prints, and how it exits."""

import shutil

import pytest

from support.harness import write_skill

BROKEN = {"SKILL.md": "---\nname: [\n"}


@pytest.fixture
def library(server, tmp_path):
    """Serves a, b and c."""
    for name in "abc":
        write_skill(tmp_path / name, name)
    assert "Skills: 3 released" in server.ctl("apply", tmp_path).stdout
    return tmp_path


def test_the_plan_has_a_line_for_each_change_and_says_what_is_next(server, client, library):
    write_skill(library / "a", "a", "Changed.")
    flags = ["--stages", "10,50", "--by", "session"]
    planned = server.ctl("apply", library, *flags, "--dry-run").stdout.splitlines()
    assert planned[:3] == [
        "New canary:",
        "  a  serves 1.0.1 to 10% of callers, 1.0.0 to the rest; rollout 4",
        "Plan: 1 in a new canary, 2 unchanged",
    ]
    assert planned[3].startswith("Dry run: would apply") and len(planned) == 4
    assert len(client.ListVersions(name="a").versions) == 1

    done = server.ctl("apply", library, *flags, env={"GITHUB_SHA": "c0ffee" * 6}).stdout
    assert done.splitlines()[:2] == planned[:2] and "skillctl promote a\n" in done
    status = server.ctl("status", "a").stdout
    assert "[10%] > 50% > 100%, by session" in status and ": commit c0ffeec0ffee\n" in status


def test_check_fails_on_a_change_or_a_hold_but_not_on_a_canary(server, library):
    server.ctl("apply", library, "--check")
    write_skill(library / "a", "a", "Changed.")
    for _ in range(2):
        assert "drift" in server.ctl("apply", library, "--check", code=1).stderr
    server.ctl("apply", library)
    assert "Canary in progress" in server.ctl("apply", library, "--check").stdout

    server.ctl("rollback", "a")
    assert "--retry-rolled-back" in server.ctl("apply", library).stdout
    server.ctl("apply", library, "--check", code=1)
    assert "New canary" in server.ctl("apply", library, "--retry-rolled-back").stdout


def test_a_refusal_fails_the_run_and_the_rest_are_applied(server, library):
    write_skill(library / "a", "a", "Changed.", version="1.0.0")
    write_skill(library / "b", "b", "Changed.")
    done = server.ctl("apply", library, code=1)
    assert "1 in a new canary, 1 unchanged, 1 refused" in done.stdout
    assert f"errors below:\n  a  {library}/a\n" in done.stdout
    assert "a/SKILL.md" in done.stderr and "the others were applied" in done.stderr
    assert "1.0.1 at 5%" in server.ctl("list").stdout
    server.ctl("apply", library, "--check", code=1)


@pytest.mark.parametrize("found_by", ["skillctl", "the server"])
def test_nothing_is_pruned_while_a_package_cannot_be_read(server, client, library, found_by):
    shutil.rmtree(library / "a")
    write_skill(library / "b", "b", "Changed.")
    if found_by == "skillctl":
        (library / "c/loop").symlink_to(".")
    else:
        write_skill(library / "c", "c", files=BROKEN)
    done = server.ctl("apply", library, "--prune", code=1)
    assert "--prune is skipped" in done.stderr and "1 in a new canary" in done.stdout
    assert list(client.versions()) == ["a", "b", "c"]


def test_a_skill_that_an_edit_disguised_is_not_pruned(server, client, library):
    (library / "about-a.yaml").write_text("name: a\ndescription: Not a skill.\n")
    (library / "d.yaml").write_text("name: d\ndescription: D.\nwhen_to_use: Often.\n")
    assert "--prune is skipped" not in server.ctl("apply", library, "--prune").stderr
    server.ctl("promote", "d", "--full")
    (library / "d.yaml").write_text("name: d\ndescription: D.\n")
    done = server.ctl("apply", library, "--prune")
    assert "no longer reads as a skill" in done.stdout and "d" in client.versions()
    (library / "d.yaml").unlink()
    server.ctl("apply", library, "--prune")
    assert "disabled by apply" in server.ctl("list").stdout and "d" not in client.versions()


def test_an_empty_folder_prunes_nothing(server, client, library):
    (library / "empty").mkdir()
    server.ctl("apply", library / "empty", "--prune", code=1)
    assert list(client.versions()) == ["a", "b", "c"]


def test_a_long_plan_is_summed_up_but_its_holds_are_not(server, client, tmp_path):
    names = [f"skill{number:02}" for number in range(25)]
    for name in names:
        write_skill(tmp_path / name, name)
    assert "and 5 more" in server.ctl("apply", tmp_path).stdout
    for name in names:
        client.Disable(name=name)
    held = server.ctl("apply", tmp_path).stdout
    assert all(f"skillctl enable {name}" in held for name in names)

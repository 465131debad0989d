"""A library in Git, applied after each merge, and checked through the eyes of agents."""

import subprocess

import pytest

USERS = [f"user-{number}" for number in range(200)]


class Library:
    """A Git repository whose every merge is applied, as a CI job would."""

    def __init__(self, folder, server, client):
        self.folder, self.server, self.client = folder, server, client
        self.git("init", "--initial-branch", "main")

    def git(self, *args):
        env = dict(GIT_CONFIG_GLOBAL="/dev/null", GIT_CONFIG_NOSYSTEM="1")
        env["PATH"] = self.server.env["PATH"]
        person = ["-c", "user.name=Ana", "-c", "user.email=ana@example.com"]
        command = ["git", "-C", self.folder, *person, *args]
        return subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout

    def write(self, name, description, fields=""):
        (self.folder / name).mkdir(exist_ok=True)
        text = f"---\nname: {name}\ndescription: {description}\n{fields}\n---\nDo it.\n"
        (self.folder / name / "SKILL.md").write_text(text)

    def merge(self, message):
        """Merges the working tree's changes from a branch, and returns the merge commit."""
        self.git("switch", "-C", "change")
        self.git("add", "--all")
        self.git("commit", "-m", message)
        self.git("switch", "main")
        self.git("merge", "--no-ff", "-m", f"Merge: {message}", "change")
        return self.git("rev-parse", "HEAD").strip()

    def revert(self, merge):
        self.git("revert", "--no-edit", "-m", "1", merge)

    def apply(self, *flags):
        """Returns {name: action} for the skills that had one."""
        reply = self.server.json("apply", self.folder, "--stages", "50", *flags)
        actions = {p["name"]: p["action"].removeprefix("ACTION_") for p in reply["packages"]}
        return {name: action for name, action in actions.items() if action != "NONE"}

    def served(self):
        """Each distinct set of skills that some user gets, as "name: description, ..."."""
        replies = [self.client.Resolve(user_id=user, view="VIEW_SUMMARY") for user in USERS]
        return {", ".join(sorted(f"{s.name}: {s.description}" for s in r.skills)) for r in replies}

    def finish(self, name):
        self.server.ctl("promote", name, "--full")


@pytest.fixture
def library(tmp_path, server, client):
    """Serves mail and search."""
    library = Library(tmp_path, server, client)
    library.git("commit", "--allow-empty", "-m", "Start")
    library.write("mail", "one")
    library.write("search", "one")
    library.merge("Add mail and search")
    assert library.apply() == {"mail": "RELEASE", "search": "RELEASE"}
    assert library.served() == {"mail: one, search: one"}
    return library


def test_routes_follow_a_whole_history(library, server):
    assert library.apply() == {}

    library.write("mail", "two")
    first_edit = library.merge("Edit mail")
    assert library.apply() == {"mail": "CANARY"}
    assert library.served() == {"mail: one, search: one", "mail: two, search: one"}
    assert library.apply() == {"mail": "IN_PROGRESS"}

    library.write("mail", "three")
    second_edit = library.merge("Edit mail in mid-canary")
    assert library.apply() == {"mail": "CANARY"}
    assert library.served() == {"mail: one, search: one", "mail: three, search: one"}

    server.ctl("rollback", "mail")
    library.write("search", "two")
    search_edit = library.merge("Edit something unrelated")
    assert library.apply() == {"mail": "HOLD", "search": "CANARY"}
    assert library.served() == {"mail: one, search: one", "mail: one, search: two"}
    library.finish("search")

    library.revert(second_edit)
    library.revert(first_edit)
    assert library.apply() == {}
    assert library.served() == {"mail: one, search: two"}

    library.revert(search_edit)
    assert library.apply() == {"search": "REVERT"}
    assert library.served() == {"mail: one, search: one"}

    library.git("mv", "mail", "post")
    library.write("post", "one", "replaces: mail")
    library.merge("Rename mail")
    assert library.apply("--prune") == {"post": "CANARY"}
    assert library.served() == {"mail: one, search: one", "post: one, search: one"}
    library.finish("post")
    assert library.apply("--prune") == {}
    assert library.served() == {"post: one, search: one"}

    library.git("rm", "-r", "search")
    deletion = library.merge("Delete search")
    assert library.apply() == {}
    assert library.served() == {"post: one, search: one"}
    assert library.apply("--prune") == {"search": "DISABLE"}
    assert library.served() == {"post: one"}

    library.revert(deletion)
    assert library.apply("--prune") == {"search": "ENABLE"}
    assert library.served() == {"post: one, search: one"}
    server.ctl("apply", library.folder, "--prune", "--check")


def test_a_revert_in_mid_canary_ends_it_and_the_edit_may_return(library):
    library.write("mail", "two")
    edit = library.merge("Edit mail")
    library.apply()
    library.revert(edit)
    assert library.apply() == {"mail": "REVERT"}
    assert library.served() == {"mail: one, search: one"}
    library.git("revert", "--no-edit", "HEAD")
    assert library.apply() == {"mail": "CANARY"}
    assert library.served() == {"mail: one, search: one", "mail: two, search: one"}


@pytest.mark.parametrize("finished", [False, True])
def test_a_reverted_rename_leaves_only_the_old_name(library, finished):
    library.git("mv", "mail", "post")
    library.write("post", "one", "replaces: mail")
    rename = library.merge("Rename mail")
    library.apply("--prune")
    if finished:
        library.finish("post")
    library.revert(rename)
    library.apply("--prune")
    assert library.served() == {"mail: one, search: one"}


def test_linked_skills_of_one_merge_reach_the_same_users(library):
    library.write("search", "two", "version: 2.0.0")
    library.write("mail", "two", "requires: {search: ^2}")
    merge = library.merge("Move both")
    assert library.apply() == {"mail": "CANARY", "search": "CANARY"}
    assert library.served() == {"mail: one, search: one", "mail: two, search: two"}
    library.finish("mail")
    library.revert(merge)
    assert library.apply() == {"mail": "REVERT", "search": "REVERT"}
    assert library.served() == {"mail: one, search: one"}

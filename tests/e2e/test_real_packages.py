import shutil

import pytest

from support.harness import PUBLIC_DATA

SKILLS = PUBLIC_DATA / "skills"
pytestmark = pytest.mark.skipif(not SKILLS.is_dir(), reason="no public test data")


def files_in(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def fetch(client, namespace, skill):
    files = {}
    for reply in client.FetchFiles(namespace=namespace, name=skill.name, version=skill.digest):
        for chunk in reply.files:
            files[chunk.path] = files.get(chunk.path, b"") + chunk.content
    return files


def test_every_package_publishes_resolves_and_comes_back_byte_for_byte(server, client, tmp_path):
    total = 0
    for source in sorted(path for path in SKILLS.iterdir() if path.is_dir()):
        packages = server.json("publish", source, "--release", "-n", source.name)["packages"]
        folders = {package["name"]: SKILLS / package["package"] for package in packages}
        served = client.Resolve(namespace=source.name, view="VIEW_FULL").skills
        assert {skill.name for skill in served} == set(folders)
        for skill in served:
            assert skill.description and skill.instructions
            assert fetch(client, source.name, skill) == files_in(folders[skill.name])

        largest = max(folders, key=lambda name: len(files_in(folders[name])))
        server.ctl("pull", largest, "--to", tmp_path / source.name, "-n", source.name)
        assert files_in(tmp_path / source.name) == files_in(folders[largest])
        total += len(served)
    assert total == 435


def test_a_changed_description_goes_through_five_and_thirty_percent_and_back(
    server, client, tmp_path
):
    source = SKILLS / "obra-superpowers"
    server.ctl("publish", source, "--release")
    before = client.versions(view="VIEW_SUMMARY")
    edited = shutil.copytree(
        source / "brainstorming", tmp_path / "b", copy_function=shutil.copyfile
    )
    text = (edited / "SKILL.md").read_text()
    (edited / "SKILL.md").write_text(text.replace("You MUST use", "Never use", 1))
    version = server.json("publish", edited)["packages"][0]["version"]

    def canary_users():
        requests = [dict(user_id=f"u{n}", skills=["brainstorming"]) for n in range(2000)]
        skills = [client.Resolve(**request).skills[0] for request in requests]
        assert all((s.version == version) == ("Never use" in s.description) for s in skills)
        return {n for n, skill in enumerate(skills) if skill.version == version}

    server.ctl("rollout", f"brainstorming@{version}")
    first = canary_users()
    server.ctl("promote", "brainstorming")
    second = canary_users()
    # Six standard errors, since the salt is the server's own.
    assert 40 < len(first) < 160 and 475 < len(second) < 725 and first < second
    server.ctl("rollback", "brainstorming")
    assert canary_users() == set()
    assert client.versions(view="VIEW_SUMMARY") == before

"""skillctl diff."""

import json
import shutil

import pytest

from support.harness import write_skill


def write_tool(folder, required=(), version=None):
    schema = dict(type="object", properties={"to": {"type": "string"}}, required=required)
    fields = dict(name="mail", description="Sends mail.", parameters=schema)
    if version:
        fields["version"] = version
    folder.mkdir(exist_ok=True)
    (folder / "skill.yaml").write_text(json.dumps(fields))
    return folder


def test_two_versions_differ_field_by_field_and_file_by_file(server, tmp_path):
    files = {"crlf.txt": "a\n", "logo.png": b"\x89a", "run.sh": "ls\n", "same": "", "old": "x\n"}
    server.ctl("publish", write_skill(tmp_path / "1", "mail", "Old.", files=files), "--release")
    files |= {"crlf.txt": "a\r\n", "logo.png": b"\x89bc", "new": "\x1b[2J\n"}
    del files["old"]
    (write_skill(tmp_path / "2", "mail", "New.", files=files) / "run.sh").chmod(0o755)
    server.ctl("publish", tmp_path / "2")

    text = server.ctl("diff", "mail@1.0.0", "mail@1.0.1").stdout
    assert text.startswith("mail 1.0.0 -> 1.0.1\n  Description:\n    -Old.\n    +New.\n")
    assert '    -description: "Old."\n' in text and "    +\\x1b[2J\n" in text
    assert "File crlf.txt: only its line ends" in text and "File run.sh: now executable" in text
    assert "File logo.png: changed; binary, 2 B sha256:" in text
    assert "File old: removed" in text and "same" not in text
    assert server.ctl("diff", "mail@1.0.1").stdout == text
    server.ctl("diff", "mail@1.0.1", "--exit-code", code=1)
    assert "No differences" in server.ctl("diff", "mail@1.0.0", "--exit-code").stdout

    assert "skillctl history mail" in server.ctl("diff", "mail", code=1).stderr

    [skill] = server.json("diff", "mail@1.0.1")["skills"]
    assert [(f["name"], f["after"]) for f in skill["fields"]] == [("description", "New.")]
    assert len(skill["files"]) == 6


def test_a_folder_is_compared_with_what_is_served(server, tmp_path):
    library = tmp_path / "library"
    for name in ("edited", "old-name", "same"):
        write_skill(library / name, name)
    assert "0 changed, 3 new" in server.ctl("diff", library, "-n", "unmade").stdout
    server.ctl("apply", library)
    server.ctl("diff", library, "--exit-code")

    write_skill(library / "edited", "edited", "Changed.")
    write_skill(library / "added", "added")
    renamed = "---\nname: new-name\ndescription: Renamed.\nreplaces: old-name\n---\nDo it.\n"
    (library / "old-name/SKILL.md").write_text(renamed)
    archive = shutil.make_archive(tmp_path / "archive", "zip", library)
    for path in (library, archive):
        text = server.ctl("diff", path).stdout
        assert "added 1.0.0 is new" in text and "edited 1.0.0 -> 1.0.1" in text
        assert "old-name 1.0.0 -> new-name 1.0.0" in text
        assert text.endswith("Skills: 2 changed, 1 new, 1 unchanged\n")

    (library / "same/SKILL.md").write_text("---\nname: [\n")
    done = server.ctl("diff", library, code=1)
    assert "same/SKILL.md" in done.stderr and "edited 1.0.0 -> 1.0.1" in done.stdout


@pytest.mark.parametrize("version, flagged", [(None, True), ("1.1.0", True), ("2.0.0", False)])
def test_a_breaking_change_is_flagged_unless_the_major_rises(server, tmp_path, version, flagged):
    server.ctl("publish", write_tool(tmp_path), "--release")
    text = server.ctl("diff", write_tool(tmp_path, ["to"], version)).stdout
    assert "input.to is now required" in text
    assert ("BREAKING under a minor or patch number; make it version 2.0.0" in text) == flagged


def test_a_folder_is_given_the_number_that_a_publish_would_give(server, tmp_path):
    def number():
        predicted = server.json("diff", tmp_path)["skills"][0]["version"]
        assert server.json("publish", tmp_path)["packages"][0]["version"] == predicted
        return predicted

    server.ctl("publish", write_skill(tmp_path, "mail", "One."), "--release")
    skill = tmp_path / "SKILL.md"
    skill.write_bytes(skill.read_bytes().replace(b"\n", b"\r\n"))
    assert number() == "1.0.0"
    for description, expected in [("Two.", "1.0.1"), ("Six.", "1.0.2"), ("Two.", "1.0.1")]:
        write_skill(tmp_path, "mail", description)
        assert number() == expected
    write_skill(tmp_path, "mail", "Ten.", version="1.0.0")
    assert "This number is taken" in server.ctl("diff", tmp_path).stdout

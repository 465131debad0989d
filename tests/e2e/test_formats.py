import io
import json
import os
import tarfile
import zipfile

import pytest

from support.harness import PUBLIC_DATA, ROOT

INPUTS = ROOT / "tests/inputs"
EXPECTED = [json.loads(line) for line in (INPUTS / "expected.jsonl").read_text().splitlines()]
NAMELESS = b"---\ndescription: Does one thing well.\n---\nDo it.\n"


def published(server, *args):
    packages = server.json("publish", *args)["packages"]
    return {f"{p['name']}@{p['version']}": p["digest"] for p in packages}


def files_in(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def make_zip(path, files, system=3):
    """`system` is 0 for Windows, which has no file modes."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(name)
            info.create_system = system
            info.external_attr = (0o100755 if name.endswith(".sh") else 0o100644) << 16
            if system == 0 or name.endswith("/"):
                info.external_attr = 0x10 if name[-1] in "/\\" else 0x20
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return path


def make_tar(path, files, links=()):
    with tarfile.open(path, "w:gz") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
        for name, kind, target in links:
            info = tarfile.TarInfo(name)
            info.type, info.linkname = kind, target
            archive.addfile(info)
    return path


def replace_bytes(path, old, new):
    assert len(old) == len(new) and old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))
    return path


def test_every_sample_gives_its_expected_result(server):
    for number, sample in enumerate(EXPECTED):
        args = (INPUTS / sample["path"], "-n", f"n{number}")
        if "refused" in sample:
            assert sample["path"] in server.ctl("publish", *args, code=1).stderr
        else:
            skills = sample.get("skills") or [f"{sample['name']}@{sample['version']}"]
            assert sorted(published(server, *args)) == skills


@pytest.mark.skipif(not (PUBLIC_DATA / "selection").is_dir(), reason="no public test data")
@pytest.mark.parametrize("name", ["toole", "bfcl-live", "acebench-zh"])
def test_a_public_catalog_publishes_whole(server, name):
    catalog = PUBLIC_DATA / "selection" / name / "skills.jsonl"
    assert len(published(server, catalog)) == len(catalog.read_bytes().splitlines())


@pytest.mark.parametrize(
    "form", ["manifest-library", "folder-library", "step-protocol", "functions"]
)
def test_an_archive_of_any_form_publishes_as_its_folder_does(server, tmp_path, form):
    files = files_in(INPUTS / form)
    windows = {"lib\\": b"", **{"lib\\" + k.replace("/", "\\"): v for k, v in files.items()}}
    mac = {"lib/": b"", "lib/.DS_Store": b"\0", "__MACOSX/lib/._manifest.json": b"\0\5"}
    mac.update({f"lib/{name}": content for name, content in files.items()})
    expected = published(server, INPUTS / form)
    for archive in (
        make_zip(tmp_path / "windows.ZIP", windows, system=0),
        make_zip(tmp_path / "mac.zip", mac),
        make_tar(tmp_path / "bare.tar.gz", {f"./{k}": v for k, v in files.items()}),
    ):
        assert published(server, archive) == expected


def test_a_pulled_single_file_skill_publishes_again_unchanged(server, tmp_path):
    (tmp_path / "a.jsonl").write_text(
        '{"name":"a","description":"A."}\n{"name":"b","description":"B."}'
    )
    before = published(server, tmp_path / "a.jsonl")
    server.ctl("pull", "b", "--to", tmp_path / "b")
    assert published(server, tmp_path / "b") == {"b@1.0.0": before["b@1.0.0"]}


def test_names_modes_and_the_archives_stem_come_through(server, tmp_path):
    files = {
        "SKILL.md": NAMELESS,
        "说明.md": b"a",
        "UNFLAG.md": b"b",
        "run.sh": b"c",
        "in.zip": b"PK",
    }
    archive = replace_bytes(make_zip(tmp_path / "my.notes.zip", files), b"UNFLAG", "报销".encode())
    server.ctl("publish", archive, env={"LC_ALL": "C"})
    server.ctl("pull", "my.notes", "--to", tmp_path / "out")
    files["报销.md"] = files.pop("UNFLAG.md")
    assert files_in(tmp_path / "out") == files
    assert os.access(tmp_path / "out/run.sh", os.X_OK)
    assert not os.access(tmp_path / "out/SKILL.md", os.X_OK)


def test_links_are_followed_inside_an_archive(server, tmp_path):
    files = {"a/SKILL.md": NAMELESS, "shared/style.md": b"Be brief."}
    links = [
        ("a/refs", tarfile.SYMTYPE, "../shared"),
        ("a/b.md", tarfile.LNKTYPE, "shared/style.md"),
    ]
    server.ctl("publish", make_tar(tmp_path / "lib.tgz", files, links))
    server.ctl("pull", "a", "--to", tmp_path / "out")
    pulled = files_in(tmp_path / "out")
    assert pulled["refs/style.md"] == pulled["b.md"] == b"Be brief."


def test_bad_archives_are_refused_with_their_cause_and_nothing_is_stored(server, tmp_path):
    skill = {"SKILL.md": NAMELESS}

    def zipped(name, files):
        return make_zip(tmp_path / f"{name}.zip", {**skill, **files})

    def linked(name, target):
        return make_tar(tmp_path / f"{name}.tgz", skill, [("x", tarfile.SYMTYPE, target)])

    cut = zipped("cut", {})
    cut.write_bytes(cut.read_bytes()[:-30])
    checksum = zipfile.crc32(NAMELESS).to_bytes(4, "little")
    causes = {
        zipped("climbs", {"..\\x": b""}): "climbs out",
        zipped("absolute", {"/x": b""}): "is absolute",
        zipped("twice", {"./SKILL.md": b""}): "twice",
        zipped("ratio", {"zeros": bytes(9 << 20)}): "200 times its size",
        zipped("files", {str(n): b"" for n in range(4096)}): "more than 4096 files",
        replace_bytes(zipped("gbk", {"GBGB": b""}), b"GBGB", "报销".encode("gbk")): "not UTF-8",
        replace_bytes(zipped("checksum", {}), checksum, b"abcd"): "is damaged",
        cut: "is damaged",
        linked("out", "../x"): "leads out",
        linked("loop", "x"): "cannot be followed",
    }
    errors = server.ctl("publish", *causes, code=1).stderr.splitlines()
    for archive, cause in causes.items():
        assert any(archive.name in line and cause in line for line in errors), archive.name
    assert server.json("list")["skills"] == []

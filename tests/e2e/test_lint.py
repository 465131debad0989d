import json
import subprocess

import pytest

from support.harness import BIN, PUBLIC_DATA, ROOT, clean_env, write_skill


def run(*args, cwd, code=0):
    """Runs skillctl with no token to be found, so that it can make no call."""
    env = {**clean_env(), "SKILLD_DATA_DIR": "/dev/null"}
    done = subprocess.run(
        [BIN / "skillctl", *args], env=env, cwd=cwd, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == code, done.stdout + done.stderr
    return done


def test_the_sample_libraries_have_no_errors():
    samples = "front-matter folder-library manifest-library step-protocol functions".split()
    report = json.loads(run("lint", *samples, "-o", "json", cwd=ROOT / "tests/inputs").stdout)
    assert (report["skills"], report["errors"]) == (19, 0)


@pytest.mark.skipif(not (PUBLIC_DATA / "skills").is_dir(), reason="no public test data")
def test_the_real_skills_have_no_errors():
    sources = [path for path in (PUBLIC_DATA / "skills").iterdir() if path.is_dir()]
    reports = [json.loads(run("lint", ".", "-o", "json", cwd=path).stdout) for path in sources]
    assert sum(report["skills"] for report in reports) == 435


def test_an_error_has_its_file_line_rule_and_fix_in_every_format(tmp_path):
    (tmp_path / "my 库").mkdir()
    (tmp_path / "my 库/a.yaml").write_text(
        "name: a\ndescription: A.\nparameters: {days: integer}\nsteps:\n- id: s\n  prompt: {dys}\n"
    )
    message = "{dys} is neither an input nor an earlier step"
    done = run("lint", ".", cwd=tmp_path, code=1)
    assert done.stdout.endswith(
        f'my 库/a.yaml:6: error: {message} [unknown-placeholder]\n  fix: did you mean "days"?\n'
    )
    assert done.stderr.startswith("error: found 1 error and ")

    findings = json.loads(run("lint", ".", "-o", "json", cwd=tmp_path, code=1).stdout)["findings"]
    assert findings[-1] == dict(
        file="my 库/a.yaml",
        line=6,
        rule="unknown-placeholder",
        severity="error",
        message=message,
        fix='did you mean "days"?',
    )

    log = json.loads(run("lint", ".", "-o", "sarif", cwd=tmp_path, code=1).stdout)
    results, rules = log["runs"][0]["results"], log["runs"][0]["tool"]["driver"]["rules"]
    assert log["version"] == "2.1.0"
    assert [(r["ruleId"], r["level"]) for r in results] == [
        (f["rule"], f["severity"]) for f in findings
    ]
    assert all(rules[result["ruleIndex"]]["id"] == result["ruleId"] for result in results)
    assert results[-1]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20%E5%BA%93/a.yaml"},
        "region": {"startLine": 6},
    }


def test_many_warnings_are_summed_up_but_errors_never_are(tmp_path):
    for n in range(30):
        write_skill(tmp_path / f"s{n}", f"s{n}")
    summary = run("lint", ".", cwd=tmp_path).stdout
    rows = [line.split()[:2] for line in summary.splitlines()]
    assert len(rows) < 12 and ["30", "no-owner"] in rows and ["29", "similar-description"] in rows
    one_rule = run("lint", ".", "--rule", "no-owner", cwd=tmp_path).stdout
    assert one_rule.count(": warning: ") == one_rule.count("[no-owner]") == 30
    total = sum(int(row[0]) for row in rows[:-1] if row and row[0].isdigit())
    assert run("lint", ".", "--all", cwd=tmp_path).stdout.count(": warning: ") == total

    (tmp_path / "skill-lint.yaml").write_text("rules:\n  no-owner: error\n")
    assert run("lint", ".", cwd=tmp_path, code=1).stdout.count(": error: ") == 30


def test_every_rule_is_documented(tmp_path):
    manual = (ROOT / "docs/lint.md").read_text()
    rules = [
        line.split()[0]
        for line in run("lint", "--list-rules", cwd=tmp_path).stdout.splitlines()[1:]
    ]
    assert rules and [rule for rule in rules if f"`{rule}`" not in manual] == []


def test_mistakes_in_the_command_are_told_from_mistakes_in_the_files(tmp_path):
    assert (
        "did you mean no-owner?"
        in run("lint", ".", "--rule", "no-ownr", cwd=tmp_path, code=2).stderr
    )
    assert "skillctl lint ." in run("lint", cwd=tmp_path, code=2).stderr
    assert "text or json" in run("list", "-o", "sarif", cwd=tmp_path, code=2).stderr
    assert "gone: error: cannot be read" in run("lint", "gone", cwd=tmp_path, code=1).stdout
    assert '"my-skill"' in run("init", "my skill", cwd=tmp_path, code=2).stderr


@pytest.mark.parametrize("flags", [[], ["--tool", "--owner", "ops"]])
def test_init_writes_a_skill_that_passes_lint_and_publishes(server, tmp_path, flags):
    assert (
        "skillctl lint lib/send-email" in run("init", "lib/send-email", *flags, cwd=tmp_path).stdout
    )
    assert run("lint", "lib", cwd=tmp_path).stdout == "No problems in 1 skill.\n"
    assert "never overwrites" in run("init", "lib", cwd=tmp_path, code=1).stderr
    package = server.json("publish", tmp_path / "lib")["packages"][0]
    assert (package["name"], package["warnings"]) == ("send-email", [])

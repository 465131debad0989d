import re
import subprocess
import sys

from support.harness import BIN, ROOT


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def test_the_readmes_commands_work(server):
    (commands,) = (block for block in blocks("README.md", "sh") if "skillctl rollout" in block)
    lines = [line for line in commands.splitlines() if line.startswith("skillctl")]
    env = {**server.env, "PATH": f"{BIN}:{server.env['PATH']}"}
    subprocess.run(["bash", "-ec", "\n".join(lines)], cwd=ROOT, env=env, check=True)
    assert server.json("status")["rollouts"][0]["state"] == "STATE_ROLLED_BACK"


def test_the_python_example_resolves_with_generated_stubs(server, tmp_path):
    server.ctl("publish", ROOT / "examples/skills", "--release")
    (protoc,) = re.findall(r"`(protoc .*)`", (ROOT / "docs/api.md").read_text())
    (tmp_path / "proto").symlink_to(ROOT / "proto")
    subprocess.run(["bash", "-c", protoc], cwd=tmp_path, check=True)
    (program,) = blocks("docs/api.md", "python")
    shown = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=server.env)
    assert b"send-email 1.0.0 Send an email" in shown


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                slugs = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                assert anchor in slugs, f"{page.name}: {path}#{anchor}"

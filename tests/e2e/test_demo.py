import re
import subprocess

from support.harness import BIN, ROOT, clean_env


def test_the_demo_shows_the_split_at_each_stage():
    env = clean_env()
    env["PATH"] = f"{BIN}:{env['PATH']}"
    shown = subprocess.check_output([ROOT / "examples/demo.sh"], env=env, text=True, timeout=300)
    rows = re.findall(r"^  (1\.\d\.0) +(\d+) ", shown, re.MULTILINE)
    assert [version for version, _ in rows] == ["1.0.0", "1.1.0", "1.0.0", "1.1.0", "1.0.0"]
    _, at_five, _, at_thirty, after = (int(count) for _, count in rows)
    # Six standard errors, since the salt is the server's own.
    assert 370 < at_five < 630 and 2720 < at_thirty < 3280 and after == 10_000

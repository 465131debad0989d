"""A library's commands at 1,000 and 10,000 skills, beside Git and a bare YAML parse."""

import os
import random
import shutil
import subprocess
import time
from collections import defaultdict
from statistics import median

from bench import report
from support.harness import BIN, Server
from support.stock_client import StockClient

ROUNDS = 5
SIZES = (1000, 10_000)
GIT = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]

SKILL_MD = """---
name: {name}
description: {description}
when_to_use: {use}
when_not_to_use: {avoid}
metadata:
  owner: team-{team}
  tags: [{tag}, shared]
---

# {name}

{body}
"""
SKILL_YAML = """name: {name}
description: {description}
when_to_use: {use}
when_not_to_use: {avoid}
owner: team-{team}
input_schema:
  type: object
  properties:
    query: {{type: string, description: {avoid}}}
    limit: {{type: integer, minimum: 1, default: 10, description: How many to return}}
  required: [query]
  additionalProperties: false
examples:
  - input: {use}
"""


def write_library(folder, size):
    """Two in three are SKILL.md, of about 5 KB with a 5 KB reference; the rest are skill.yaml."""
    rng = random.Random(size)
    words = ["".join(rng.choices("etaoinshrdlucm", k=rng.randint(2, 9))) for _ in range(5000)]

    def text(count):
        return " ".join(rng.choices(words, k=count)).capitalize() + "."

    def prose():
        return "\n\n".join(text(40) for _ in range(rng.randint(4, 36)))

    for number in range(size):
        name = f"skill-{number:05}"
        package = folder / f"group-{number % 50:02}" / name
        package.mkdir(parents=True)
        fields = dict(name=name, description=text(25), use=text(15), avoid=text(8), team=number % 9)
        if number % 3 == 2:
            (package / "skill.yaml").write_text(SKILL_YAML.format(**fields))
        else:
            (package / "SKILL.md").write_text(SKILL_MD.format(body=prose(), tag="x", **fields))
            (package / "reference.md").write_text(prose())


def seconds(*commands, env=None):
    os.sync()
    start = time.perf_counter()
    for command in commands:
        subprocess.run(command, env=env, check=True, capture_output=True)
    return time.perf_counter() - start


def one_round(folder, library, size, times):
    git = [*GIT, f"--git-dir={folder / 'git'}", f"--work-tree={library}"]
    subprocess.run([*git, "init", "-q"], check=True)
    times["git add and commit"].append(seconds([*git, "add", "-A"], [*git, "commit", "-qm", "Add"]))
    times["Read and parse the YAML"].append(seconds([BIN / "parse_yaml", library]))
    times["lint"].append(seconds([BIN / "skillctl", "lint", library]))
    with Server(folder) as server, StockClient(server) as client:

        def ctl(title, *arguments):
            times[title].append(seconds([BIN / "skillctl", *arguments], env=server.env))

        ctl("publish", "publish", library, "-n", "other")
        ctl("First apply", "apply", library)
        assert len(client.Resolve(view="VIEW_SUMMARY").skills) == size
        ctl("apply, no change", "apply", library)
        assert client.Resolve(skills=["x"]).revision == 2
        with (library / "group-00/skill-00000/SKILL.md").open("a") as edited:
            edited.write("One more step.\n")
        ctl("apply, one change", "apply", library)
        assert len(client.ListRollouts(live_only=True).rollouts) == 1
        ctl("list", "list")
        ctl("status", "status")
        ctl("rollback", "rollback", "skill-00000")
        server.stop()
        start = time.perf_counter()
        server.start()
        times["Start the server"].append(time.perf_counter() - start)
    shutil.rmtree(folder)


def run(folder):
    time_of = {}
    for size in SIZES:
        write_library(folder / str(size), size)
        times = defaultdict(list)
        for _ in range(ROUNDS):
            (folder / "round").mkdir()
            one_round(folder / "round", folder / str(size), size, times)
        time_of[size] = {work: median(values) for work, values in times.items()}
    small, large = time_of.values()
    report.table(
        ("Work", *(f"{size:,} skills" for size in SIZES), "Growth"),
        [
            (work, f"{t * 1000:,.0f} ms", f"{large[work] * 1000:,.0f} ms", f"{large[work] / t:.1f}")
            for work, t in small.items()
        ],
    )
    parse, git = "Read and parse the YAML", "git add and commit"
    report.targets(
        ("lint time to parsing's, 1,000", small["lint"] / small[parse], "<=", 4),
        ("lint time to parsing's, 10,000", large["lint"] / large[parse], "<=", 4),
        ("publish time to Git's, 10,000", large["publish"] / large[git], "<=", 0.5),
    )

"""skillctl resolve --requests."""

import json
import subprocess

import pytest

from support.harness import BIN, write_skill


@pytest.fixture
def catalog(server, tmp_path):
    write_skill(tmp_path / "a", "a", 'Says "skills":[{}] <in> 中文.')
    write_skill(tmp_path / "b", "b", files={"SKILL.md": "---\ndescription: B.\n---\n" + "x" * 9000})
    server.ctl("publish", tmp_path, "--release")
    server.ctl("publish", write_skill(tmp_path / "a", "a", version="2.0.0"))
    server.ctl("rollout", "a@2.0.0", "--stages", "50")
    return server


def answers(server, text, *flags, code=0):
    done = server.ctl("resolve", "--requests", "-", *flags, input=text, code=code)
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_each_line_is_printed_exactly_as_a_single_resolve(catalog):
    cases = {
        "{}": [],
        '{"skills":["nope"]}': ["nope"],
        '{"skills":["b","nope","a"],"view":"VIEW_FULL"}': ["b", "nope", "a", "--view", "full"],
        '{"user_id":"\\u00e9","view":1,"skills":null}': ["--user", "é", "--view", "summary"],
    }
    singly = "".join(catalog.ctl("resolve", *args, "-o", "json").stdout for args in cases.values())
    lines = "\n".join([*cases, *cases])
    assert catalog.ctl("resolve", "--requests", "-", input=lines).stdout == singly * 2


def test_order_holds_over_many_batches_and_partial_replies(catalog, client):
    requests = [dict(user_id=f"u{i}", skills=["a", f"n{i % 7}"]) for i in range(2100)]
    for request in requests[:300]:
        request["skills"].append("b")
    replies = answers(catalog, "\n".join(map(json.dumps, requests)), "--view", "full")
    assert [reply["omitted"][0]["name"] for reply in replies] == [r["skills"][1] for r in requests]
    for request, reply in list(zip(requests, replies))[::41]:
        served = {skill["name"]: skill["version"] for skill in reply["skills"]}
        assert served == client.versions(**request)


def test_flags_fill_only_what_a_line_leaves_empty(catalog):
    text = '\ufeff{}\r\n\r\n  \n{"skills":["a"],"view":"VIEW_SUMMARY"}'
    filled, own = (reply["skills"] for reply in answers(catalog, text, "b", "--view", "full"))
    assert [(skill["name"], "instructions" in skill) for skill in filled + own] == [
        ("b", True),
        ("a", False),
    ]


def test_a_bad_line_gets_an_error_in_its_place(catalog, tmp_path):
    bad = [b"{", b'{"user":"u"}', b'["a"]', b'"a"', b"{} {}", b"{}\0x", b'{"userId":"\xff"}']
    bad += [b'{"namespace":"nope"}', b'{"userId":"%s"}' % (b"x" * (3 << 20)), b"[" * 100_000]
    (tmp_path / "requests").write_bytes(b"".join(line + b"\n{}\n" for line in bad))
    done = catalog.ctl("resolve", "--requests", tmp_path / "requests", code=1)
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [("error" in reply, "skills" in reply) for reply in replies] == [
        (True, False),
        (False, True),
    ] * len(bad)
    assert all(f"error: line {2 * i + 1}: " in done.stderr for i in range(len(bad)))
    assert done.stderr.endswith("error: 10 of 20 requests failed\n")


def test_it_answers_through_a_pipe_before_the_input_ends(catalog):
    command = ["timeout", "120", BIN / "skillctl", "resolve", "--requests", "-"]
    pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    with subprocess.Popen(command, env=catalog.env, **pipes) as process:
        for name in "ab":
            print(json.dumps({"skills": [name]}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["skills"][0]["name"] == name
    assert process.returncode == 0


def test_a_missing_file_and_a_refused_token_stop_the_run(server, tmp_path):
    assert "cannot read" in server.ctl("resolve", "--requests", tmp_path / "no", code=1).stderr
    wrong = {"SKILLD_TOKEN": "wrong"}
    done = server.ctl("resolve", "--requests", "-", input="\n{}\n{}\n", env=wrong, code=1)
    assert done.stdout == "" and "stopped at line 2" in done.stderr

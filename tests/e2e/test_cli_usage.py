"""skillctl's command line, settings and token."""

import os
import subprocess

import pytest

from support.harness import BIN, clean_env, write_skill

COMMANDS = "publish list show history pull rollout promote rollback release disable enable"
COMMANDS = [*COMMANDS.split(), "status", "resolve", "apply", "diff", "deprecate", "purge"]


def offline(*args, env=None, **options):
    """Runs skillctl with no token to be found, so that it can make no call."""
    env = {**clean_env(), "SKILLD_DATA_DIR": "/dev/null", **(env or {})}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([BIN / "skillctl", *args], env=env, text=True, timeout=60, **options)


def test_every_command_is_listed_and_has_examples():
    overview = offline("--help").stdout
    for command in COMMANDS:
        assert f"\n  {command} " in overview
        done = offline(command, "--help")
        assert done.returncode == 0
        assert f"EXAMPLES\n  skillctl {command}" in done.stdout
    assert offline("help", "pull").stdout == offline("pull", "-h").stdout
    assert offline("--version").stdout.startswith("skillctl 0.")


@pytest.mark.parametrize(
    "args, message",
    [
        (["rolback", "a"], "did you mean rollback?"),
        (["promote", "a", "--ful"], "did you mean --full?"),
        (["--full", "promote", "a"], "go after the command"),
        (["promote"], "promote needs NAME"),
        (["promote", "a", "b"], 'unexpected argument "b"'),
        (["rollback", "a@1.0.0"], "takes the name alone"),
        (["rollback", "a", "--to", ""], "--to: the value is empty"),
        (["rollout", "a"], "needs a version"),
        (["rollout", "a@1", "--stages", "5,x"], "not a list"),
        (["rollout", "a@1", "--by", "team"], "user or session"),
        (["rollout"], "needs NAME@VERSION... or --from ENV"),
        (["rollout", "--all"], "--all needs --from"),
        (["rollout", "--from", "staging"], "either names or --all"),
        (["rollout", "--from", "staging", "--all", "a"], "either names or --all"),
        (["rollout", "--from", "staging", "a@1"], "--from takes the name alone"),
        (["apply", ".", "--by", "team"], "user or session"),
        (["diff", "a@1", "skills/a"], "stands alone"),
        (["purge", "a"], "needs a version"),
        (["list", "--kind", "toy"], "tool, knowledge"),
        (["show", "a@"], "not NAME@VERSION"),
        (["pull", "a"], "needs --to DIR"),
        (["resolve", "--view", "all"], "summary, definition or full"),
        (["list", "-o", "yaml"], "text or json"),
        (["list", "-n", "a b"], "not a name"),
        (["list", "--timeout", "5"], "such as 30s"),
        (["list", "--addr", "nowhere"], "not HOST:PORT"),
        (["show", b"caf\xe9"], "argument 2 is not UTF-8"),
        (["list", "--token=hunter2"], 'unknown flag "--token"\n'),
    ],
)
def test_mistakes_exit_with_2_before_any_call(args, message):
    done = offline(*args)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("error: ") and message in done.stderr


def test_a_bad_variable_is_named():
    assert "SKILLD_ADDR is" in offline("list", env={"SKILLD_ADDR": "x"}).stderr


def test_output_that_cannot_be_written_is_a_failure():
    with open("/dev/full", "w") as full:
        done = offline("--help", stdout=full)
    assert done.returncode == 1 and "cannot write to standard output" in done.stderr


def test_a_closed_standard_input_is_an_error_and_no_hang():
    env = {"SKILLD_TOKEN": "unused", "SKILLD_ADDR": "127.0.0.1:0"}
    done = offline("resolve", "--requests", "-", env=env, preexec_fn=lambda: os.close(0))
    assert done.returncode == 1 and "cannot read standard input" in done.stderr


def test_flags_go_on_either_side_and_win_over_variables(server, tmp_path):
    server.ctl("-n", "team", "publish", write_skill(tmp_path, "status"))
    assert "status" in server.ctl("list", env={"SKILLD_NAMESPACE": "team"}).stdout
    shown = server.json("show", "status", "-n", "team", env={"SKILLD_NAMESPACE": "other"})
    assert shown["skill"]["name"] == "status"


def test_the_token_comes_from_the_file_then_the_variable_then_the_data_folder(server):
    folder = {"SKILLD_DATA_DIR": str(server.data_dir)}
    server.ctl("list", env={**folder, "SKILLD_TOKEN": ""})
    wrong = {**folder, "SKILLD_TOKEN": "hunter2"}
    refused = server.ctl("list", env=wrong, code=1).stderr
    assert "came from SKILLD_TOKEN" in refused and "hunter2" not in refused
    server.ctl("list", "--token-file", server.data_dir / "admin.token", env=wrong)


def test_the_admin_token_is_kept_for_loopback(server):
    # 0.0.0.0 would reach this very server, but is not a loopback address.
    address = server.address.replace("127.0.0.1", "0.0.0.0")
    env = {"SKILLD_DATA_DIR": str(server.data_dir), "SKILLD_TOKEN": ""}
    done = server.ctl("list", "--addr", address, "--allow-plaintext", env=env, code=1)
    assert f"no token for {address}" in done.stderr
    assert "--allow-plaintext" in server.ctl("list", "--addr", address, code=1).stderr


def test_no_token_and_no_server_say_what_to_do(server):
    assert "set SKILLD_TOKEN" in offline("list").stderr
    server.stop()
    assert f"cannot reach skilld at {server.address}" in server.ctl("list", code=1).stderr

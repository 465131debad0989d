"""skillctl against a scripted server, for replies that skilld does not give on demand."""

import hashlib
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from support.harness import BIN, clean_env, write_skill
from support.stock_client import message


class ScriptedServer(grpc.GenericRpcHandler):
    """Answers each call with the next entry of `replies`: a message or a status code."""

    def __init__(self):
        self.replies = []
        self.requests = []
        self.server = grpc.server(ThreadPoolExecutor(2), [self])
        self.address = f"127.0.0.1:{self.server.add_insecure_port('127.0.0.1:0')}"

    def service(self, _):
        return grpc.stream_stream_rpc_method_handler(self.answer)

    def answer(self, requests, context):
        self.requests.append(b"".join(requests))
        reply = self.replies.pop(0)
        if isinstance(reply, grpc.StatusCode):
            context.abort(reply, "scripted\x1b[2J")
        yield reply.SerializeToString()

    def received(self, name):
        return [message(name).FromString(request) for request in self.requests]

    def ctl(self, *args):
        env = {**clean_env(), "SKILLD_ADDR": self.address, "SKILLD_TOKEN": "t"}
        command = [BIN / "skillctl", *args]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


@pytest.fixture
def scripted():
    scripted = ScriptedServer()
    scripted.server.start()
    yield scripted
    scripted.server.stop(None).wait()


def test_a_write_is_retried_under_one_id_and_names_no_environment(scripted):
    done = message("WriteResponse")(changed=True, warnings=["mind the gap"])
    scripted.replies = [grpc.StatusCode.UNAVAILABLE, done, done]
    assert scripted.ctl("promote", "a").stderr == "warning: mind the gap\n"
    scripted.ctl("promote", "a")
    first, retry, other = scripted.received("PromoteRequest")
    assert first == retry and first.request_id != other.request_id and first.environment == ""


def test_a_retried_publish_sends_the_same_again(scripted, tmp_path):
    scripted.replies = [grpc.StatusCode.UNAVAILABLE, message("PublishResponse")()]
    assert scripted.ctl("publish", write_skill(tmp_path, "a")).returncode == 0
    first, retry = scripted.received("PublishRequest")
    assert first == retry and first.done and first.request_id


def test_an_unknown_outcome_says_how_to_repeat_safely(scripted):
    scripted.replies = [grpc.StatusCode.DEADLINE_EXCEEDED]
    done = scripted.ctl("promote", "a")
    assert done.returncode == 1
    assert f"--request-id {scripted.received('PromoteRequest')[0].request_id}" in done.stderr


def test_a_refusal_is_printed_escaped_and_not_retried(scripted):
    scripted.replies = [grpc.StatusCode.FAILED_PRECONDITION]
    assert scripted.ctl("promote", "a").stderr == "error: scripted\\x1b[2J\n"


def test_pages_are_joined_under_the_first_etag(scripted):
    page = message("ListSkillsResponse")
    scripted.replies = [
        page(etag="1", skills=[dict(name="a")], next_page_token="more"),
        page(etag="2", skills=[dict(name="b")]),
    ]
    reply = json.loads(scripted.ctl("list", "-o", "json").stdout)
    assert [skill["name"] for skill in reply["skills"]] == ["a", "b"]
    assert (reply["etag"], reply["nextPageToken"]) == ("1", "")
    assert scripted.received("ListSkillsRequest")[1].page_token == "more"


def test_watch_polls_with_the_etag_and_is_quiet_without_news(scripted):
    reply = message("ListRolloutsResponse")
    scripted.replies = [reply(etag="1"), reply(not_modified=True), grpc.StatusCode.NOT_FOUND]
    done = scripted.ctl("status", "--watch", "-o", "json")
    assert done.returncode == 1 and len(done.stdout.splitlines()) == 1
    assert [r.if_none_match for r in scripted.received("ListRolloutsRequest")] == ["", "1", "1"]


@pytest.mark.parametrize(
    "listed, sent, cause",
    [
        (["a"], {"a": b"changed"}, "does not match its digest"),
        (["a", "b"], {"a": b"x"}, "1 file, not 2"),
        (["../out"], {"../out": b"x"}, "../out"),
        (["a", "a/b"], {"a": b"x", "a/b": b"x"}, "cannot write"),
    ],
)
def test_a_bad_download_leaves_nothing(scripted, tmp_path, listed, sent, cause):
    digest = "sha256:" + hashlib.sha256(b"x").hexdigest()
    scripted.replies = [
        message("GetSkillResponse")(
            version=dict(name="a", version="1.2.3"),
            files=[dict(path=path, digest=digest) for path in listed],
        ),
        message("FetchFilesResponse")(files=[dict(path=p, content=c) for p, c in sent.items()]),
    ]
    done = scripted.ctl("pull", "a", "--to", tmp_path / "target")
    assert done.returncode == 1 and cause in done.stderr
    assert list(tmp_path.iterdir()) == []
    assert scripted.received("FetchFilesRequest")[1].version == "1.2.3"

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from google.protobuf import descriptor_pb2

from support.stock_client import methods, named, refusal, skill_md

REFLECTION = [f"grpc.reflection.{version}.ServerReflection" for version in ("v1", "v1alpha")]


def test_every_call_but_health_needs_the_token(server, client):
    for method in methods() + methods(*REFLECTION):
        for header in (None, "Bearer wrong", server.token, f"Bearer {server.token[:-1]}"):
            metadata = [("authorization", header)] if header else []
            code, text = refusal(client.bind(method), [{}], metadata=metadata)
            assert code == "UNAUTHENTICATED", method.name
            assert server.token not in text
    check, _ = map(client.bind, methods("grpc.health.v1.Health"))
    assert check(metadata=[]).status == check(service="skilld.v1.Router", metadata=[]).status == 1
    assert refusal(check, service="other")[0] == "NOT_FOUND"


@pytest.mark.parametrize("service", REFLECTION)
def test_reflection_describes_the_api_with_all_its_imports(client, service):
    asked = [
        dict(list_services=""),
        dict(file_containing_symbol="skilld.v1.Registry"),
        dict(file_containing_symbol="nothing"),
    ]
    listed, described, missing = client.bind(methods(service)[0])(asked)
    names = {entry.name for entry in listed.list_services_response.service}
    assert names >= {"skilld.v1.Registry", "skilld.v1.Router", "grpc.health.v1.Health"}
    blobs = described.file_descriptor_response.file_descriptor_proto
    files = [descriptor_pb2.FileDescriptorProto.FromString(blob) for blob in blobs]
    assert files[0].service[0].name == "Registry"
    assert {name for file in files for name in file.dependency} < {file.name for file in files}
    assert missing.error_response.error_code == 5


def test_bytes_that_are_no_request_are_refused(client):
    resolve = client.channel.unary_unary("/skilld.v1.Router/Resolve")
    for request in (b"\xff\xff", b"\x1a\x01\xff"):
        assert refusal(resolve, request, metadata=client.metadata)[0] == "INVALID_ARGUMENT"


def test_a_package_larger_than_a_message_travels_in_chunks(client):
    data = random.Random(1).randbytes(9_000_000)
    chunks = [dict(package="a", path="SKILL.md", content=skill_md("a", "Big."))]
    chunks += [
        dict(package="a", path="data.bin", executable=True, content=data[at : at + 3_000_000])
        for at in range(0, len(data), 3_000_000)
    ]
    list(client.Publish([*(dict(files=[chunk]) for chunk in chunks), dict(done=True)]))
    replies = client.FetchFiles(name="a", version="1.0.0", paths=["data.bin"])
    fetched = [chunk for reply in replies for chunk in reply.files]
    assert b"".join(chunk.content for chunk in fetched) == data
    assert all(chunk.executable for chunk in fetched)


def test_an_upload_that_breaks_off_stores_nothing(client):
    files = [dict(package="a", path="SKILL.md", content=skill_md("a", "Half."))]
    code, text = refusal(client.Publish, [dict(files=files)])
    assert code == "INVALID_ARGUMENT" and "nothing was published" in text
    assert client.Resolve().revision == 0


def test_the_server_checks_what_it_is_sent(client):
    files = [
        dict(package="a", path="SKILL.md", content=skill_md("a", "Fine.")),
        dict(package="a", path="../outside", content=b"x"),
    ]
    code, text = refusal(client.Publish, [dict(files=files, done=True)])
    assert code == "INVALID_ARGUMENT" and "../outside" in text
    assert client.Resolve().revision == 0


def test_a_long_error_still_reaches_a_stock_client(client):
    names = [letter + "\U00020000" * 127 for letter in "abc"]
    for environment in ("production", "staging", "test"):
        client.publish(dict.fromkeys(names, "Long."), release=True, environment=environment)
    code, text = refusal(client.Release, skills=named(*(f"{name}@1.0.0" for name in names)))
    assert code == "FAILED_PRECONDITION" and "more than one environment" in text


def test_no_resolve_that_starts_after_rollback_returns_sees_the_withdrawn_version(client):
    client.publish({"a": "Good."}, release=True)
    withdrawn, seen, done = set(), threading.Event(), threading.Event()

    def read():
        while not done.is_set():
            known = set(withdrawn)
            version = client.versions(user_id="u")["a"]
            assert version not in known
            if version != "1.0.0":
                seen.set()

    with ThreadPoolExecutor() as pool:
        readers = [pool.submit(read) for _ in range(3)]
        try:
            for round in range(30):
                seen.clear()
                version = client.publish({"a": f"Bad {round}."}, release=True).packages[0].version
                assert seen.wait(60)
                client.Rollback(name="a")
                withdrawn.add(version)
        finally:
            done.set()
    for reader in readers:
        reader.result()

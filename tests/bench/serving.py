"""Resolve and durable writes, beside etcd and a bare gRPC server."""

import json
import random
import subprocess
import time
import uuid
from collections import defaultdict
from statistics import median

import xxhash

from bench import peers, report
from bench.load import ON_LOAD_CORE, ON_SERVER_CORE, Load, percentile
from support.harness import BIN, Server
from support.stock_client import StockClient, message, named, open_channel

ROUNDS = 7
CATALOG = 1000
USERS = 50_000
RESOLVE = "/skilld.v1.Router/Resolve"


class Workload:
    """A catalog in which 20 skills of about 1 KB are each in a canary of their own at 30%."""

    def __init__(self, client):
        rng = random.Random(1)
        words = ["".join(rng.choices("etaoinshrdlu", k=rng.randint(2, 9))) for _ in range(2000)]

        def descriptions(names):
            return {name: " ".join(rng.choices(words, k=200))[:900] + "." for name in names}

        catalog = [f"team-skill-{number:04}" for number in range(CATALOG)]
        *self.names, self.spare = rng.sample(catalog, 21)
        client.publish(descriptions(catalog), release=True)
        client.publish(descriptions([*self.names, self.spare]))
        self.salts = {
            name: client.StartRollout(skills=named(f"{name}@1.0.1"), stages=[30]).rollout.salt
            for name in self.names
        }
        self.users = [str(uuid.UUID(int=rng.getrandbits(128))) for _ in range(USERS)]
        request = message("ResolveRequest")
        self.resolves = [
            (RESOLVE, request(user_id=user, skills=self.names).SerializeToString())
            for user in self.users
        ]

    def version_for(self, user, name):
        return "1.0.1" if xxhash.xxh64_intdigest(user, self.salts[name]) % 10000 < 3000 else "1.0.0"

    def check(self, load):
        assert max(load.sizes) - min(load.sizes) < 8
        for user, reply in zip(self.users, load.replies):
            skills = message("ResolveResponse").FromString(reply).skills
            expected = [(name, self.version_for(user, name)) for name in self.names]
            assert [(skill.name, skill.version) for skill in skills] == expected

    def writes(self, count):
        """Start, promote, roll back, and again: each is a change, under its own request id."""
        cycle = [
            ("StartRollout", dict(skills=named(f"{self.spare}@1.0.1"))),
            ("Promote", dict(name=self.spare)),
            ("Rollback", dict(name=self.spare)),
        ]
        return [
            (
                f"/skilld.v1.Registry/{call}",
                message(f"{call}Request")(
                    request_id=uuid.uuid4().hex, **fields
                ).SerializeToString(),
            )
            for call, fields in cycle * (count // 3)
        ]


def fill_etcd(address, reply):
    """Stores the reply's skills as 20 keys, and returns the Range call that reads them."""
    with open_channel(address) as channel:
        for skill in reply.skills:
            request = peers.put_request(f"s/{skill.name}".encode(), skill.SerializeToString())
            channel.unary_unary(peers.ETCD_PUT)(request)
    return [(peers.ETCD_RANGE, peers.range_request(b"s/", b"s0"))]


def finish_writes(load, client, work, revision):
    """Checks that every call was a change, and leaves no rollout of the spare skill live."""
    load.finish()
    assert client.Resolve(skills=[work.spare]).revision == revision + len(load.calls)
    client.Rollback(name=work.spare)
    return load


def resolve_from_file(server, work, folder):
    """Requests a second through `skillctl resolve --requests`, from its start to its exit."""
    name, users = work.names[0], work.users * 2
    lines = (json.dumps({"userId": user, "skills": [name]}) + "\n" for user in users)
    (folder / "requests").write_text("".join(lines))
    command = [*ON_LOAD_CORE, BIN / "skillctl", "resolve", "--requests", folder / "requests"]
    with (folder / "answers").open("w") as answers:
        start = time.perf_counter()
        subprocess.run(command, env=server.env, stdout=answers, check=True)
        seconds = time.perf_counter() - start
    with (folder / "answers").open() as answers:
        versions = [json.loads(line)["skills"][0]["version"] for line in answers]
    (folder / "answers").unlink()
    assert versions == [work.version_for(user, name) for user in users]
    return len(users) / seconds


def measure(server, client, work, folder):
    reply = client.Resolve(user_id=work.users[0], skills=work.names)
    runs, latencies, file_rates = defaultdict(list), defaultdict(list), []
    with peers.etcd(folder) as etcd, peers.bare_server(folder, reply.SerializeToString()) as bare:
        ranges = fill_etcd(etcd, reply)
        puts = [(peers.ETCD_PUT, peers.put_request(b"route", bytes(200)))]
        for _ in range(ROUNDS):
            runs["etcd"].append(Load(etcd, ranges).finish())
            assert min(runs["etcd"][-1].sizes) > reply.ByteSize()
            runs["bare"].append(Load(bare, work.resolves, server.token).finish())
            runs["skilld"].append(Load(server.address, work.resolves, server.token).finish())
            work.check(runs["skilld"][-1])

            revision = client.Resolve(skills=[work.spare]).revision
            writes = Load(server.address, work.writes(600), server.token, 1, 1, 3, rate=100)
            runs["writing"].append(Load(server.address, work.resolves, server.token).finish())
            assert finish_writes(writes, client, work, revision).rate > 95
            work.check(runs["writing"][-1])

            latencies["Put"] += Load(etcd, puts, None, 1, 1, 0.5).finish().microseconds
            revision = client.Resolve(skills=[work.spare]).revision
            writes = Load(server.address, work.writes(30_000), server.token, 1, 1, 0.5)
            finish_writes(writes, client, work, revision)
            for call, microseconds in zip(writes.calls, writes.microseconds):
                latencies[("StartRollout", "Promote", "Rollback")[call % 3]].append(microseconds)
            file_rates.append(resolve_from_file(server, work, folder))
    return reply.ByteSize(), runs, latencies, median(file_rates)


def run(folder):
    with Server(folder, prefix=ON_SERVER_CORE) as server, StockClient(server) as client:
        size, runs, latencies, file_rate = measure(server, client, Workload(client), folder)
    rates = {name: [load.rate for load in loads] for name, loads in runs.items()}
    rate = {name: median(values) for name, values in rates.items()}
    p99 = {n: median(percentile(load.microseconds, 0.99) for load in runs[n]) for n in runs}
    titles = {
        "etcd": "etcd, serializable Range",
        "bare": "Bare gRPC server, constant reply",
        "skilld": "skilld, Resolve",
        "writing": "skilld, Resolve during 100 writes a second",
    }
    report.table(
        (f"Replies of {size:,} bytes", "A second", "Slowest and fastest round", "p99"),
        [
            (
                t,
                f"{rate[n]:,.0f}",
                f"{min(rates[n]):,.0f} to {max(rates[n]):,.0f}",
                f"{p99[n]:,} µs",
            )
            for n, t in titles.items()
        ],
    )
    report.table(
        ("Durable write, one at a time", "Median", "p99"),
        [
            ("etcd Put" if n == "Put" else n, f"{median(v):.0f} µs", f"{percentile(v, 0.99):,} µs")
            for n, v in latencies.items()
        ],
    )
    print(f"skillctl resolve --requests, one skill: {file_rate:,.0f} a second\n")
    put = median(latencies["Put"])
    report.targets(
        ("Resolve rate to etcd's", rate["skilld"] / rate["etcd"], ">=", 4),
        ("Resolve rate to the bare server's", rate["skilld"] / rate["bare"], ">=", 0.85),
        ("Resolve p99 to etcd's", p99["skilld"] / p99["etcd"], "<", 0.5),
        ("Resolve rate with writes to without", rate["writing"] / rate["skilld"], ">=", 0.85),
        ("Promote time to etcd's Put", median(latencies["Promote"]) / put, "<", 1),
        ("Rollback time to etcd's Put", median(latencies["Rollback"]) / put, "<", 1),
        ("resolve --requests rate to etcd's Range", file_rate / rate["etcd"], ">=", 2),
    )

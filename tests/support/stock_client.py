"""A gRPC client made of grpcio and the .proto files alone, as a user in Python would have."""

import functools
import subprocess
import tempfile
from pathlib import Path

import grpc
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

from support.harness import ROOT

PROTOS = [
    "skilld/v1/registry.proto",
    "skilld/v1/router.proto",
    "grpc/health/v1/health.proto",
    "grpc/reflection/v1/reflection.proto",
    "grpc/reflection/v1alpha/reflection.proto",
]


@functools.cache
def factory():
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "descriptors"
        includes = [f"-I{ROOT}/proto", "-I/usr/share/grpc-proto"]
        subprocess.run(["protoc", *includes, "--include_imports", f"-o{out}", *PROTOS], check=True)
        files = descriptor_pb2.FileDescriptorSet.FromString(out.read_bytes())
    pool = descriptor_pool.DescriptorPool()
    for file in files.file:
        pool.Add(file)
    return message_factory.MessageFactory(pool)


def message(name):
    """The class of a message of skilld.v1."""
    return factory().GetPrototype(factory().pool.FindMessageTypeByName(f"skilld.v1.{name}"))


def methods(*services):
    services = services or ("skilld.v1.Registry", "skilld.v1.Router")
    return [m for name in services for m in factory().pool.FindServiceByName(name).methods]


def open_channel(address):
    options = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
    return grpc.insecure_channel(address, options)


class StockClient:
    """client.Resolve(user_id="u1") and so on. A streamed request is a list of field dicts."""

    def __init__(self, server):
        self.channel = open_channel(server.address)
        self.metadata = [("authorization", f"Bearer {server.token}")]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.channel.close()

    def __getattr__(self, name):
        call = self.bind(next(method for method in methods() if method.name == name))
        setattr(self, name, call)
        return call

    def bind(self, method):
        proto = descriptor_pb2.MethodDescriptorProto()
        method.CopyToProto(proto)
        request = factory().GetPrototype(method.input_type)
        kinds = [
            "stream" if s else "unary" for s in (proto.client_streaming, proto.server_streaming)
        ]
        stub = getattr(self.channel, "_".join(kinds))(
            f"/{method.containing_service.full_name}/{method.name}",
            request_serializer=request.SerializeToString,
            response_deserializer=factory().GetPrototype(method.output_type).FromString,
        )

        def call(stream=(), /, metadata=self.metadata, **fields):
            sent = (
                (request(**item) for item in stream)
                if proto.client_streaming
                else request(**fields)
            )
            return stub(sent, metadata=metadata, timeout=120)

        return call

    def publish(self, skills, **options):
        """Publishes {name: description} as SKILL.md packages, and returns the first reply."""
        files = [
            dict(package=name, path="SKILL.md", content=skill_md(name, description))
            for name, description in skills.items()
        ]
        parts = [dict(files=files[at : at + 500]) for at in range(0, len(files), 500)]
        return list(self.Publish([options, *parts, dict(done=True)]))[0]

    def versions(self, **request):
        """{name: version} as Resolve gives them."""
        return {skill.name: skill.version for skill in self.Resolve(**request).skills}


def skill_md(name, description):
    return f"---\nname: {name}\ndescription: {description}\n---\nDo it.\n".encode()


def named(*names):
    """ "a@1.0.0" as a request's `skills`."""
    return [dict(zip(("name", "version"), name.split("@"))) for name in names]


def refusal(call, *args, **fields):
    """The code and text of a call that must fail."""
    try:
        reply = call(*args, **fields)
        if isinstance(reply, grpc.Call):
            list(reply)
    except grpc.RpcError as error:
        return error.code().name, error.details()
    raise AssertionError("the call succeeded")

import pytest

from support.harness import Server
from support.stock_client import StockClient


@pytest.fixture
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def client(server):
    with StockClient(server) as connected:
        yield connected

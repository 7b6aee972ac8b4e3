import pytest

from tests.worker.clients import Mcp, OAuthClient


@pytest.fixture
def new_client(server):
    made = []

    def make(of=server):
        made.append(OAuthClient(of))
        return made[-1]

    yield make
    for client in made:
        client.http.close()


@pytest.fixture
def client(new_client):
    return new_client()


@pytest.fixture
def mcp(server, client):
    return Mcp(client.http, server.token)

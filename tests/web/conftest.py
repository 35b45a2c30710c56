import contextlib
import http.client
import shutil
import socket
import threading
from typing import NamedTuple
from urllib.parse import urlencode

import lxml.html
import pytest
import uvicorn

import befell
from befell.web.app import create_app
from befell.web.edition import LiveStore

SCRIPT = "<script>alert(1)</script>"
AWKWARD = [
    {
        "id": f'a/1"{SCRIPT}',
        "date": "2024-03-05",
        "title": f"</title>{SCRIPT}",
        "source": f'"><img src=x onerror=alert(1)>{SCRIPT}',
        "text": f"😀 {SCRIPT} Police arrested two men in Bogotá on Monday. A bomb killed a "
        "guard in Lima, and the army said that nobody else was injured in the attack.",
        SCRIPT: SCRIPT,
    },
    {
        "id": "undated",
        "text": "Rebels attacked a village in Russia and killed three of the farmers.",
    },
    {"id": SCRIPT, "text": " "},
]


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def page(self):
        return lxml.html.fromstring(self.body.decode())

    @property
    def text(self):
        return " ".join(self.page.text_content().split())


class Site(NamedTuple):
    store: LiveStore
    port: int

    def get(self, path, headers=None, **query):
        return self.request("GET", path + f"?{urlencode(query)}" * bool(query), None, headers)

    def post(self, path, headers=None, **form):
        return self.request("POST", path, urlencode(form), headers)

    def request(self, method, path, body, headers):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request(method, path.partition("#")[0], body, headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())


@contextlib.contextmanager
def serving(store):
    live = LiveStore(store)
    server = uvicorn.Server(uvicorn.Config(create_app(live), log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield Site(live, listener.getsockname()[1])
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def site(demo_store):
    """The explorer of the demo store, for tests that change nothing."""
    with serving(demo_store) as served:
        yield served


@pytest.fixture
def own_site(demo_store, tmp_path):
    with serving(shutil.copytree(demo_store, tmp_path / "store")) as served:
        yield served


@pytest.fixture(scope="session")
def awkward_store(tmp_path_factory):
    """Markup in every field, and too few articles for any schema."""
    store = tmp_path_factory.mktemp("awkward") / "store"
    befell.run(AWKWARD, store, workers=1)
    return store


@pytest.fixture
def awkward_site(awkward_store, tmp_path):
    with serving(shutil.copytree(awkward_store, tmp_path / "store")) as served:
        yield served

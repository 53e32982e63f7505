"""Each test gets a browser that has never seen the site, once in Chromium and once in Firefox."""

import pytest
from browser import Browser
from servers import Host, Hub, tiny_model


@pytest.fixture
def hub(tmp_path):
    server = Hub({f"tiny/{name}": tiny_model(name, tmp_path / name) for name in ("gpt2", "llama-sharded")})
    yield server
    server.close()


@pytest.fixture
def host(hub):
    server = Host(hub)
    yield server
    server.close()


@pytest.fixture(params=["chromium", "firefox"])
def browser(request, tmp_path, host):
    (tmp_path / "downloads").mkdir()
    settings = request.node.get_closest_marker("browser")
    started = Browser(request.param, tmp_path / "downloads", **(settings.kwargs if settings else {}))
    yield started
    started.picture(f"end-of-{request.node.originalname}")
    started.driver.quit()


def pytest_configure(config):
    config.addinivalue_line("markers", "browser(density, dark): how the browser is started")

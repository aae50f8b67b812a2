import os

import pytest

from tests.browser import driver
from tests.browser.static_host import static_host

SITE = os.environ.get("SWIMLAB_TEST_SITE")  # a build, to be the `server` in place of Voilà


def pytest_collection_modifyitems(items):
    """`make test-site` runs the tests that use the `site`, and `make test` runs all the others."""

    def is_wanted(item):
        needs_the_site = "site" in getattr(item, "fixturenames", ())
        return needs_the_site == bool(SITE) or item.get_closest_marker("on_the_site_too")

    items[:] = filter(is_wanted, items)


@pytest.fixture(scope="package")
def do_without():
    """Give what to call when a browser is missing."""
    return pytest.fail if os.environ.get("SWIMLAB_REQUIRE_BROWSER") else pytest.skip


@pytest.fixture(scope="package")
def browser(do_without):
    if not driver.CHROMIUM:
        do_without("No Chromium was found. Install it, or set SWIMLAB_CHROMIUM to its path.")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(browser):
    with static_host(SITE) if SITE else driver.swimlab() as server:
        yield server


@pytest.fixture(scope="package")
def lab(browser):
    with driver.swimlab("lab") as server:
        yield server


@pytest.fixture
def site(browser):
    """Give a host of the built site that a test may break."""
    with static_host(SITE) as host:
        yield host


@pytest.fixture
def arrive(browser):
    """Give new users. Each must leave with no page error, and no request to the network."""
    users = []

    def new_user(*device, **settings):
        users.append(driver.User(browser, *device, **settings))
        return users[-1]

    yield new_user
    for user in users:
        user.leave()
        assert (user.errors, user.outside) == ([], [])


@pytest.fixture
def user(arrive):
    return arrive()

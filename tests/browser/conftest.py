import os

import pytest

from tests.browser import driver


@pytest.fixture(scope="package")
def browser():
    if not driver.CHROMIUM:
        refuse = pytest.fail if os.environ.get("SWIMLAB_REQUIRE_BROWSER") else pytest.skip
        refuse("No Chromium was found. Install it, or set SWIMLAB_CHROMIUM to its path.")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(browser):
    with driver.swimlab() as server:
        yield server


@pytest.fixture(scope="package")
def lab(browser):
    with driver.swimlab("lab") as server:
        yield server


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

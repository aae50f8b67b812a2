import pytest
from playwright.sync_api import expect

import swimlab as sl
from tests.browser.driver import NOTEBOOKS, OPENING_WORDS, PHONE, swimlab, wait_until

OVERHANG = """board => [...board.querySelectorAll("*")]
    .filter(part => !part.closest("svg, .sl-table table, .noUi-base"))
    .filter(part => part.getBoundingClientRect().right > 391).map(part => part.className)"""


@pytest.mark.parametrize("notebook", NOTEBOOKS)
def test_no_tab_runs_off_a_phone(arrive, server, notebook):
    user = arrive(PHONE, color_scheme="dark").open(server.url + notebook)
    for fold in user.board.locator(".sl-fold").all():
        fold.press("Enter")
    for tab in user.board.locator(".widget-toggle-buttons").first.get_by_role("button").all():
        tab.press("Enter")
        user.page.wait_for_timeout(700)
        assert user.board.evaluate(OVERHANG) == []
        assert user.page.evaluate("document.documentElement.scrollWidth") <= 390
        expect(user.complaint).to_be_hidden()


@pytest.mark.parametrize("notebook", NOTEBOOKS[1:])
def test_each_notebook_runs_in_jupyterlab(user, lab, notebook):
    user.run_in_lab(lab, notebook).sees(OPENING_WORDS[notebook])


def test_the_address_follows_and_a_link_restores(arrive, server):
    author = arrive().open(server.url + "?token=SECRET")
    author.choose("Wind", "Gale (helpless)")
    author.page.wait_for_url("**state=*")
    assert "token=SECRET" in author.page.url
    author.click("Share this view")
    link = author.copy("Copy the link")
    assert "SECRET" not in link
    author.click("Make a blog snippet")
    snippet = author.copy("Copy the snippet")
    assert "Helpless in a gale" in snippet and "data:image/png" in snippet and link in snippet

    reader = arrive().open(link)
    reader.sees("Helpless in a gale")
    reader.open(link[:-9]).sees("32% chance")
    expect(reader.complaint).to_contain_text("damaged")


def test_jupyterlab_gives_a_python_line_and_takes_a_link(user, lab):
    user.run_in_lab(lab, "01_explore.ipynb").click("Share this view")
    board = sl.explorer()
    board.update(constitution=20)
    user.type("Open a link", f"http://127.0.0.1/?state={board.link_code()}")
    user.sees("Never fails")
    line = user.copy("Copy the Python line")
    assert line.startswith("sl.explorer(link=") and "Never fails" in repr(sl.explorer(link=line))


def test_a_rule_file_serves_every_page_with_one_kernel_whose_death_is_noticed(user, tmp_path):
    sl.Rules().changed({"endurance.sustained": 39}, name="Bosporus").save(tmp_path / "mine.toml")
    with swimlab("--rules", tmp_path / "mine.toml") as server:
        user.open(server.url)
        for title in ("Tune", "Learn", "At the table", "Explore"):
            user.follow(title).sees("Bosporus: 1 value of yours")
        wait_until(lambda: len(server.kernels()) == 1, seconds=30)
        user.field("Fins").check()
        user.page.wait_for_url("**state=*")
        server.kernels()[0].kill()
        user.slider("Strength").press("ArrowRight")
        user.sees("Python has stopped answering")
        user.errors[:] = [e for e in user.errors if e != "Cannot send"]  # ipywidgets' own
        user.page.reload()
        expect(user.ready().field("Fins")).to_be_checked()
        user.page.goto("about:blank")

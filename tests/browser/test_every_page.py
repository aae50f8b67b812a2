import io
import re
import uuid
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect
from pypdf import PdfReader

import swimlab as sl
from swimlab.app import links
from tests.browser.driver import OPENING_WORDS, PHONE, free_port, swimlab, wait_until

TITLES = ("Tune", "Learn", "At the table", "Explore")
OVERHANG = """board => [...board.querySelectorAll("*")]
    .filter(part => !part.closest("svg, :is(.sl-picture, .sl-strait) *"))
    .filter(part => !part.closest(".sl-table table, .sl-rule-text table"))
    .filter(part => part.getBoundingClientRect().right > 391).map(part => part.className)"""
FORBID = """{
    const refuse = () => { throw new DOMException("The frame is sandboxed", "SecurityError") };
    for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, { get: refuse });
    }
    history.pushState = history.replaceState = refuse;
}"""


def test_no_tab_runs_off_a_phone(arrive, server):
    user = arrive(PHONE, color_scheme="dark").open(server.url)
    for title in TITLES:
        user.follow(title)
        for fold in user.board.locator('.sl-fold[aria-expanded="false"]').all_inner_texts():
            user.click(fold)
        for tab in user.ready().board.locator(".sl-tabs").first.get_by_role("button").all():
            tab.press("Enter")
            assert user.ready().board.evaluate(OVERHANG) == [], (title, tab.inner_text())
            assert user.page.evaluate("document.documentElement.scrollWidth") <= 390
            expect(user.complaint).to_have_count(0)


@pytest.mark.on_the_site_too
def test_one_state_lasts_through_pages_back_and_a_reload(user, server):
    user.open(server.url).slider("Strength").fill("9")
    ink = "headline => getComputedStyle(headline).color"
    live = user.ready().answer.evaluate(ink)
    user.field("Distance").fill("123")  # and at once, with no Enter:
    assert user.answer.evaluate(ink) != live
    user.follow("At the table")
    expect(user.slider("Strength")).to_have_value("9")
    user.type("Width", 77)
    user.field("Current").fill("2,5")
    user.page.reload()
    expect(user.ready().field("Width")).to_have_value("77")
    expect(user.field("Current")).to_have_value("2.5")
    user.page.go_back()
    expect(user.answer).to_contain_text("to swim 123 m")
    user.page.go_forward()
    expect(user.field("Width")).to_have_value("77")


def test_a_second_tab_is_followed_and_full_storage_is_not_forgotten(user, server):
    user.open(server.url).follow("Tune").click("Numbers")
    other = user.new_tab().open(server.url).follow("Tune")
    other.click("Numbers")
    other.type("Sustained endurance", 39)
    expect(user.field("Sustained endurance")).to_have_value("39")
    other.page.goto("about:blank")

    user.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    user.type("Sustained endurance", 40)
    user.follow("Explore").field("Fins").check()
    user.ready().sees("won't remember your work")


@pytest.mark.on_the_site_too
def test_the_address_follows_and_a_link_restores(arrive, server):
    author = arrive().open(server.url + "?token=SECRET")
    author.choose("Wind", "Gale (can only tread water)")
    author.click("Share this view")
    link = author.copy("Copy the link")
    author.page.wait_for_url(re.compile(link.partition("state=")[2]))
    assert "token=SECRET" in author.page.url and "SECRET" not in link
    snippet = author.copy("Copy a summary for a blog")
    assert (
        "too rough to swim in a gale" in snippet and "data:image/png" in snippet and link in snippet
    )

    reader = arrive().open(link)
    reader.sees("too rough to swim in a gale")
    reader.click("Share this view")
    reader.type("Open a link", link[:-9])
    expect(reader.complaint).to_contain_text("damaged")


def test_back_and_forward_pass_between_a_link_and_ones_own_swim(user, server):
    def shows(strength):
        expect(user.slider("Strength")).to_have_value(strength)
        user.ready()

    link = server.url + "?state=" + links.encode("explorer", {"strength": 5})
    user.open(server.url).slider("Strength").fill("9")
    user.click("Share this view")
    user.type("Open a link", link)
    shows("5")
    user.page.go_back()
    shows("9")
    user.page.go_forward()
    shows("5")
    user.click("Back to what I had")
    shows("9")

    user.open(link).sees("Back to what I had")  # by the address bar, which loads a new page
    user.page.go_back()
    shows("9")


def test_it_works_where_storage_and_history_are_forbidden(user, server):
    user.page.add_init_script(FORBID)
    expect(user.open(server.url).board).not_to_contain_text("won't remember")
    user.choose("Units", "Feet")
    user.follow("At the table").follow("Explore").sees(" ft")
    user.sees("won't remember your work")


def test_edits_outlast_a_reload_while_the_server_is_down(user):
    port = free_port()
    with swimlab(port=port) as server:
        user.open(server.url).slider("Strength").fill("9")
        user.ready()
    user.slider("Strength").fill("5")
    user.type("Distance", 123)
    with pytest.raises(Error, match="REFUSED"):
        user.page.reload()
    with swimlab(port=port) as server:
        # As another page that was left open does, for the kernel that it had.
        old_kernel = f"{server.url}api/kernels/{uuid.uuid4()}/channels"
        assert user.context.request.get(old_kernel).status == 404
        with suppress(Error):  # Chromium may be trying again by itself
            user.page.reload()
        expect(user.ready().slider("Strength")).to_have_value("5")
        expect(user.field("Distance")).to_have_value("123")
        assert server.log.read_text().splitlines()[2:] == []
    user.errors[:] = [e for e in user.errors if e != "Cannot send"]  # ipywidgets' own


def test_printing_keeps_the_answer_and_both_plots(arrive, server):
    user = arrive(PHONE).open(server.url)  # where the second plot is out of sight
    pages = PdfReader(io.BytesIO(user.page.pdf(format="A4"))).pages
    printed = " ".join(" ".join(page.extract_text() for page in pages).split())
    for words in ("7 Constitution checks", "Estimated speed", "Endurance and odds", "100%"):
        assert words in printed


def test_in_jupyterlab_a_view_is_shared_as_a_line_of_python(user, lab):
    user.run_in_lab(lab, "04_table.ipynb").sees(OPENING_WORDS["04_table.ipynb"])
    expect(user.page.get_by_text("Jupyter news")).to_have_count(0)
    user.click("Share this view")
    board = sl.at_the_table()
    board.update(question="overboard")
    user.type("Open a link", f"http://127.0.0.1/?state={board.link_code()}")
    user.sees("to stay afloat")
    line = user.copy("Copy as Python code")
    assert line.startswith("sl.at_the_table(link=") and repr(sl.at_the_table(link=line)) == repr(
        board
    )


def test_one_kernel_serves_every_page_and_its_death_loses_nothing(user, tmp_path):
    sl.Rules().changed({"endurance.sustained": 39}, name="Bosporus").save(tmp_path / "mine.toml")
    with swimlab("--rules", tmp_path / "mine.toml") as server:
        user.open(server.url + "03_learn.ipynb").sees(OPENING_WORDS["03_learn.ipynb"])
        (kernel,) = server.kernels()
        for title in TITLES:
            user.follow(title).sees("House rules: Bosporus")
        user.field("Fins").check()
        assert user.ready() and server.kernels() == [kernel]
        kernel.kill()
        user.slider("Strength").fill("5")
        user.sees("swimlab has stopped answering")
        expect(user.board).to_have_class(re.compile("sl-silent"))
        user.errors[:] = [e for e in user.errors if e != "Cannot send"]  # ipywidgets' own
        user.page.reload()
        expect(user.ready().field("Fins")).to_be_checked()
        expect(user.slider("Strength")).to_have_value("5")
        user.context.unroute_all()  # which would hold up the page's goodbye
        user.page.goto("about:blank")
        wait_until(lambda: not server.kernels(), seconds=30)

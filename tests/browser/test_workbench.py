from playwright.sync_api import expect

import swimlab as sl
from tests import FIXTURES
from tests.browser.driver import wait_until


def test_the_authors_journey(user, server):
    user.open(server.url).follow("Tune")
    user.click("Speed table")
    user.board.locator("textarea").fill(
        (FIXTURES / "speeds/pasted-from-a-sheet.tsv").read_text("utf-8")
    )
    user.click("Use this table")
    user.sees("The table is now in your draft")
    expect(user.answer).to_contain_text("the speed table")
    assert float(user.answer.inner_text().split("%")[0]) < 1

    user.click("Solve")
    user.sees("Sustained endurance at 39 hexes a point")
    user.click("Apply it")
    expect(user.field("Sustained endurance")).to_have_value("39")
    for section, words in [
        ("Compare", "Who gains"),
        ("What matters", "No effect on this question"),
        ("Audit", "Byron"),
        ("Publish", "Changes from"),
    ]:
        user.click(section)
        user.sees(words)
    user.type("Name", "<b>Mine")
    user.sees("Swimming: <b>Mine")
    assert "for 39 hexes a point" in user.copy("Copy for a blog")
    assert sl.read_speeds(user.download("Download speeds")) == sl.read_speeds(
        FIXTURES / "speeds/clean.csv"
    )
    user.click("Save and load")
    assert sl.Rules.load(user.download("Save the draft"))["endurance.sustained"] == 39

    user.follow("Explore").sees("Certain to swim 700 m")
    user.open(server.url).sees("32% chance")
    user.click("Use other rules")
    user.click("Use my draft")
    user.sees("Certain to swim 700 m")


def test_edits_can_be_refused_undone_and_remembered(user, server):
    user.open(server.url + "02_tune.ipynb").type("Sustained endurance", 39)
    user.sees("50% of ordinary swimmers")
    user.click("Speed table")
    for content, words in [
        ((FIXTURES / "speeds/refuse-overlap.csv").read_bytes(), "Row 3"),
        (b"," * 20_000_000, "1 MB"),
    ]:
        user.upload("Upload a table", content)
        expect(user.complaint).to_contain_text(words)
    cell = user.board.locator(".sl-speeds input").nth(17 * 3 + 2)
    expect(cell).to_have_value("1 2/3")
    cell.fill("1 5/6")
    cell.press("Enter")
    expect(user.board.locator(".sl-speeds .sl-changed")).to_have_text("yours")
    user.click("Undo")
    expect(cell).to_have_value("1 2/3")

    user.open(server.url + "02_tune.ipynb").sees("50% of ordinary swimmers")
    theirs = sl.workbench(rules=sl.Rules().changed({"checks.bonus": 20})).link_code()
    user.open(f"{server.url}02_tune.ipynb?state={theirs}").sees("100% of ordinary swimmers")
    user.click("Go back to my draft")
    user.sees("50% of ordinary swimmers")
    user.click("Reset all")
    user.sees("0.8% of ordinary swimmers")
    wait_until(lambda: "39" not in user.page.evaluate("localStorage['swimlab.draft']"))

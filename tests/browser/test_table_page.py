from playwright.sync_api import expect

from tests.browser.driver import PHONE


def test_a_party_is_uploaded_and_crosses_a_river_on_a_phone(arrive, server):
    user = arrive(PHONE).open(server.url).follow("At the table")
    user.click("The party")
    user.click("Paste, upload or download")
    party = "Name;Str;Con;Load\n<b>;16;17;0\n=1+1;18;20;0\n李;9;10;6\n"
    user.upload("Upload a party", party.encode())
    user.click("Use this party")
    user.choose("Example", "Bosporus")
    expect(user.board.locator(".sl-roster tbody th")).to_have_text(["李", "<b>", "=1+1"])
    expect(user.board.locator(".sl-roster .sl-chance")).to_have_text(["0%", "32%", "100%"])
    user.type("<b>: constitution", 20)
    expect(user.answer).to_contain_text("Only <b> and =1+1 will get across")
    expect(user.answer).to_be_in_viewport()
    assert "'=1+1,100%" in user.download("Download the results")

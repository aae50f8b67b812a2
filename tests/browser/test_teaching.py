import re

from playwright.sync_api import expect

import swimlab as sl


def test_a_chapter_with_a_wrong_and_then_a_right_answer(user, server):
    user.open(server.url + "03_learn.ipynb").click("Mail armour")
    user.sees("The best answer: clothes and a knife")
    most = int(re.search(r"maximum load of (\d+) lb", user.board.inner_text())[1])
    user.type("Your answer", most)
    user.sees("That is the limit on land")
    user.field("Your answer").fill(str(most / 20))
    user.click(re.compile("^Check$"))
    user.sees("Right!")
    user.sees("Chapters done: 1")
    user.open(server.url + "03_learn.ipynb").sees("The three stages")


def test_a_swim_with_typed_dice_and_then_a_crowd(user, server):
    user.open(server.url + "03_learn.ipynb").click("Play a swim")
    user.click("I roll real dice")
    user.click("Skip to the next check")
    user.sees("The swimmer must roll")
    user.type("The die shows", 21)
    expect(user.complaint).to_contain_text("from 1 to 20")
    for _ in range(2):
        user.type("The die shows", 15)
        user.sees("Rolled 15: passes")
        user.click("Skip to the next check")
        user.sees("The swimmer must roll")
    user.type("The die shows", 16)
    user.sees("Sinks, with 11 hexes left")  # 380 - (23 × 15 + 3 × 8)
    user.click("Send 1,000")
    user.sees("1,000 swimmers with dice")


def test_a_party_is_uploaded_and_crosses_a_river(user, server):
    user.open(server.url + "04_table.ipynb").click("The party")
    user.upload(
        "Upload a party", "Name;Str;Con;Load\n<b>;16;17;0\n=1+1;18;20;0\n李;9;10;6\n".encode()
    )
    user.choose("Water", "Bosporus")
    rows = user.board.locator("tbody tr")
    expect(rows).to_have_text(
        [re.compile(r"^<b>32%24 minutes"), re.compile(r"^=1\+1100%"), re.compile("^李0%.*drop 1%")]
    )
    user.sees("Expected losses: 1.7 of 3")
    assert "'=1+1,100%" in user.download("Download the results")
    assert "&lt;b&gt;" in user.download("Download a card")

    user.choose("Plan", "Aim for a point")
    user.sees("Can't reach that point")
    user.click("Cross straight instead")
    user.sees("Expected losses: 1.7 of 3")
    user.open(server.url + "04_table.ipynb").click("The party")
    expect(rows).to_have_count(3)
    user.sees("李")


def test_a_card_for_eight_prints_on_one_page(user):
    party = [sl.Swimmer(3, 17, greased=True, fins=True, gills=True, name="Voleur zélé")] * 8
    user.page.set_content(sl.handout(party))
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", user.page.pdf(format=paper))) == 1

"""What joins the pages, where it takes a real browser to tell."""

from playwright.sync_api import expect

from tests.browser.static_host import static_host

SUSTAINED = "Sustained endurance"


def test_a_drag_is_one_step_to_undo_even_after_an_edit_in_another_tab(user, server):
    def box(tab, label):
        return tab.board.get_by_role("textbox", name=label, exact=True)

    user.open(server.url).follow("Tune").slider(SUSTAINED).hover()
    track = user.slider(SUSTAINED).bounding_box()
    user.page.mouse.down()
    for share in (0.6, 0.7, 0.8):
        user.page.mouse.move(track["x"] + share * track["width"], track["y"] + track["height"] / 2)
        user.ready()
    user.page.mouse.up()
    expect(box(user, SUSTAINED)).not_to_have_value("20")

    other = user.new_tab().open(server.url).follow("Tune")
    other.type("Sprint endurance", 5)
    expect(box(user, "Sprint endurance")).to_have_value("5")
    user.click("Undo")
    for tab in user, other:
        expect(box(tab, SUSTAINED)).to_have_value("20")
        expect(box(tab, "Sprint endurance")).to_have_value("5")
    expect(user.board.get_by_role("button", name="Undo")).to_be_disabled()
    other.page.goto("about:blank")


def test_another_site_may_link_to_a_page_but_not_load_it_unseen(user, server, tmp_path):
    url, statuses = server.url, []
    (tmp_path / "index.html").write_text(f"<iframe src={url}></iframe><a href={url}>Swim</a>")
    user.page.on("response", lambda got: got.url == url and statuses.append(got.status))
    with static_host(tmp_path) as blog:
        user.page.goto(blog.url)
    user.page.get_by_role("link", name="Swim").click()
    expect(user.ready().answer).to_be_visible()
    assert statuses == [403, 200]

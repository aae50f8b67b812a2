"""Photograph each page as it opens, for the README and the notebooks."""

from tests.browser.driver import NOTEBOOKS, ROOT, User, swimlab

SCREEN = {"width": 1366, "height": 720}
PAGES = ["explorer", "workbench", "lesson", "at_the_table"]
PICTURES = {
    notebook: ROOT / f"notebooks/pictures/{page}.png"
    for notebook, page in zip(NOTEBOOKS, PAGES, strict=True)
}


def take_pictures(browser, notebooks=NOTEBOOKS):
    with swimlab() as server:
        for notebook in notebooks:
            user = User(browser, {"viewport": SCREEN}, reduced_motion="reduce")
            user.open(server.url + notebook)
            user.page.wait_for_timeout(1500)  # for the plots to be drawn
            user.page.screenshot(path=PICTURES[notebook])
            user.leave()

"""Photograph each page, for the README and the notebooks."""

from tests.browser.driver import NOTEBOOKS, ROOT, User, chromium, swimlab

SCENES = {
    "explorer": [],
    "workbench": ["Solve", "Apply it"],
    "lesson": ["3 Checks", "About half"],
    "at_the_table": ["The party"],
}

with swimlab() as server, chromium() as browser:
    for notebook, (name, clicks) in zip(NOTEBOOKS, SCENES.items(), strict=True):
        user = User(browser).open(server.url + notebook)
        for button in clicks:
            user.click(button)
        user.page.mouse.move(0, 0)
        user.page.wait_for_timeout(1500)
        user.page.screenshot(path=ROOT / f"notebooks/pictures/{name}.png")
        user.leave()

"""One short visit to all four pages of the site in Firefox, and one in WebKit.

Playwright drives neither.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driver import OPENING_WORDS


@contextmanager
def firefox(find):
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(find("geckodriver"))) as browser:
        yield browser


@contextmanager
def webkit(find):
    path, command = find("WebKitWebDriver"), [find("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=settings)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            screen.terminate()


@pytest.mark.parametrize("start", [firefox, webkit])
def test_all_four_pages_work(start, site, do_without):
    def find(*names):
        return next(filter(None, map(shutil.which, names)), None) or do_without(f"No {names[0]}.")

    with start(find) as browser:
        wait = WebDriverWait(browser, 90, 0.1, [StaleElementReferenceException]).until

        def part(selector):
            return wait(lambda _: browser.find_element(By.CSS_SELECTOR, selector))

        def sees(words):
            wait(lambda _: words in part(".swimlab[aria-busy=false]").text)

        browser.set_window_size(1200, 900)
        browser.get(site.url)
        sees(OPENING_WORDS["01_explore.ipynb"])
        curve = part(".scatterlayer").get_attribute("innerHTML")
        part("[aria-label=Constitution]").send_keys(Keys.END)
        sees("Certain to swim 700 m")
        wait(lambda _: part(".scatterlayer").get_attribute("innerHTML") != curve)
        part("[aria-label=Distance]").send_keys(Keys.END, ",5")  # and at once, with no Enter:
        pages = {"workbench": "goals", "lesson": "Who can swim", "at_the_table": "downstream"}
        for page, words in pages.items():
            part(f"[data-page={page}]").click()
            sees(words)
        browser.refresh()
        sees("downstream")
        part("[data-page=explorer]").click()
        sees("Certain to swim 700")
        assert part("[aria-label=Distance]").get_attribute("value") == "700.5"

        for label in ("Share this view", "Copy the link"):
            button = part(f"[data-act='{label}']")
            # WebKit's driver doesn't bring a button fully into sight by itself.
            browser.execute_script("arguments[0].scrollIntoView({ block: 'center' })", button)
            button.click()
        assert part(".sl-bubble").text == "Copied"

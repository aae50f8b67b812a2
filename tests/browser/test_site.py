"""What only the site does. `arrive` sees to it that no other host is asked for anything."""

import re
import shutil
import subprocess
from contextlib import suppress

import pytest
from playwright.sync_api import expect

import swimlab as sl
from swimlab.app.links import Host
from tests.browser.driver import PHONE, ROOT, wait_until
from tests.browser.static_host import static_host
from tests.tab import Tab
from tests.test_release import LINKS


def headline(**controls):
    """Give the library's own words for a view of Explore."""
    return Tab(**controls).headline


DEFAULT = headline()
# 3 + 39 hexes for each of 17 points of constitution are 1,088 m with no roll.
BOSPORUS = sl.Rules().changed({"endurance.sustained": 39}, name="Bosporus")


def build(folder, *rules, root=ROOT):
    command = ["node", root / "web/build.mjs", folder, *rules]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def cached(user):
    """Give the addresses in each of the browser's caches."""
    return user.page.evaluate("""async () => {
      const held = async (name) => (await (await caches.open(name)).keys()).map(({ url }) => url);
      const all = (await caches.keys()).map(async (name) => [name, await held(name)]);
      return Object.fromEntries(await Promise.all(all));
    }""")


def wait_for_offline_copy(user):
    """Wait until the browser holds, for this site, this build, Python's memory and no more."""
    folder = user.page.evaluate("new URL('.', location).href")
    build_id = user.page.locator("html").get_attribute("data-build")
    # Two pages, three scripts and four archives.
    whole = {f"swimlab {folder} {build_id}": 9, f"swimlab-snapshot {folder}": 1}

    def counts():
        # Looking into a cache that has just been deleted makes an empty one.
        return {name: len(held) for name, held in cached(user).items() if folder in name and held}

    with suppress(AssertionError):
        wait_until(lambda: counts() == whole)
    assert counts() == whole
    wait_until(lambda: user.page.evaluate("Boolean(navigator.serviceWorker.controller)"))


def test_the_first_screen_needs_no_python_and_loses_no_act(user, site):
    site.gate.clear()
    user.page.goto(site.url, wait_until="commit")
    expect(user.answer).to_contain_text(DEFAULT)
    expect(user.board.locator(".sl-sketch:visible")).to_have_count(2)
    expect(user.page.get_by_role("progressbar")).to_be_visible()

    ink = "headline => getComputedStyle(headline).color"
    sure = user.answer.evaluate(ink)
    user.slider("Strength").fill("9")
    assert user.answer.evaluate(ink) != sure  # it is no longer the answer to what is set
    user.field("Fins").check()
    user.field("Distance").fill("12")
    site.gate.set()
    user.ready().page.keyboard.press("End")
    user.page.keyboard.type("3\n")
    expect(user.answer).to_contain_text("123 m")
    expect(user.slider("Strength")).to_have_value("9")
    expect(user.field("Fins")).to_be_checked()
    assert user.answer.evaluate(ink) == sure
    expect(user.page.locator(".sl-sketch, progress:visible")).to_have_count(0)


def test_the_first_screen_does_not_pass_for_a_links_answer(user, site):
    old = next(old for old in LINKS if old["page"] == "at_the_table")
    site.gate.clear()
    user.page.goto(f"{site.url}?state={old['link']}", wait_until="commit")
    expect(user.page.get_by_role("progressbar")).to_be_visible()
    assert "chance" not in user.page.locator("body").inner_text()
    site.gate.set()
    expect(user.ready().answer).to_have_text(Tab(link=old["link"]).headline)
    expect(user.board.locator("[aria-current=page]")).to_have_text("At the table")


def test_explore_answers_before_the_other_pages_arrive_and_nothing_is_lost(user, site):
    site.slow = "rest"
    site.gate.clear()
    user.open(site.url).slider("Constitution").fill("25")
    expect(user.answer).to_contain_text(headline(constitution=25))
    user.click("Thames")
    expect(user.answer).not_to_contain_text("700 m")
    user.type("Distance", "far")
    expect(user.complaint).to_be_visible()
    wait_until(user.drawn)
    user.click("with a current")  # which is on another page
    site.gate.set()
    expect(user.board.locator("[aria-current=page]")).to_have_text("At the table")
    expect(user.follow("Explore").slider("Constitution")).to_have_value("25")
    expect(user.field("Distance")).to_have_value("far")


@pytest.mark.parametrize("missing", ["worker", "runtime", "libraries", "plotly"])
def test_a_failed_load_says_so_and_can_be_tried_again(user, site, missing):
    site.missing = missing
    site.gate.clear()
    user.page.goto(site.url, wait_until="commit")
    user.field("Fins").check()
    site.gate.set()
    expect(user.page.locator(".sl-failure")).to_contain_text(missing, use_inner_text=True)
    site.missing = ""
    with user.page.expect_navigation():
        user.page.get_by_role("button", name="Try again").click()
    expect(user.ready().field("Fins")).to_be_checked()
    expect(user.page.locator(".sl-failure")).to_be_hidden()
    user.errors.clear()


def test_an_old_browser_and_a_double_click_are_told_what_to_do(user, site):
    user.page.goto((site.folder / "index.html").resolve().as_uri())
    expect(user.page.get_by_text("http.server")).to_be_visible()
    user.page.add_init_script("delete WebAssembly.Tag")
    user.page.goto(site.url)
    expect(user.page.get_by_text("This browser is too old")).to_be_visible()
    expect(user.page.get_by_role("button", name="Try again")).to_be_visible()
    expect(user.answer).to_contain_text(DEFAULT)


def test_it_works_offline_and_a_new_build_on_an_authors_rules_replaces_it(user, site, tmp_path):
    site.folder = shutil.copytree(site.folder, tmp_path / "site")
    wait_for_offline_copy(user.open(site.url))
    site.is_down = True
    offline = user.new_tab().open(site.url + "?page=at_the_table")
    offline.follow("Explore").type("Distance", 123)
    expect(offline.answer).to_contain_text("123 m")
    wait_until(offline.drawn)

    old_files = {path.name for path in site.folder.iterdir()}
    (site.folder / "CNAME").write_text("mine")
    BOSPORUS.save(tmp_path / "my rules.toml")
    assert build(site.folder, tmp_path / "my rules.toml").returncode == 0
    assert len(list(site.folder.iterdir())) == len(old_files) + 1
    assert headline(rules=BOSPORUS) in (site.folder / "index.html").read_text("utf-8")
    for site.is_down in (False, True):
        later = user.new_tab().open(site.url)
        later.sees("Bosporus")
        expect(later.answer).to_contain_text(headline(rules=BOSPORUS))
        wait_for_offline_copy(later)
    expect(later.open(f"{site.url}?state={LINKS[0]['link']}").answer).to_contain_text(DEFAULT)


def test_a_build_is_refused_for_bad_rules_or_for_what_the_site_would_lack(site, tmp_path):
    (tmp_path / "bad.toml").write_text(BOSPORUS.to_toml().replace("= 39", "= -4"))
    assert "none.toml" in build(tmp_path / "site", tmp_path / "none.toml").stderr

    copy = tmp_path / "copy"
    shutil.copytree(ROOT / "swimlab", copy / "swimlab")
    shutil.copytree(ROOT / "web", copy / "web", ignore=shutil.ignore_patterns("node_m*", ".tested"))
    assert "npm ci --prefix web" in build(tmp_path / "site", root=copy).stderr
    (copy / "web/node_modules").symlink_to(ROOT / "web/node_modules")
    (copy / "swimlab/app/rare.py").write_text(
        "import numpy as np\n"
        "def rare():\n"
        "    import xml.dom, statistics\n"
        "    return np.linalg.norm, np.random.rand, np.polyfit, np.median\n"
    )
    refused = build(tmp_path / "site", tmp_path / "bad.toml", root=copy)
    assert refused.returncode == 1 and "-4" in refused.stderr.splitlines()[0]
    lacking = re.findall(r"rare.py uses (\S+)", refused.stderr)
    assert {*lacking} - {"numpy.random"} == {
        "numpy.linalg.norm",
        "numpy.polyfit",
        "numpy.random.rand",
        "xml.dom",
    }
    assert not (tmp_path / "site").exists()

    (copy / "web/wheels.txt").write_text(f"--no-index\nnumpy==0 --hash=sha256:{'0' * 64}")
    assert "has been withdrawn" in build(tmp_path / "site", root=copy).stderr


def test_the_licences_are_shipped(site):
    text = (site.folder / "licences.txt").read_text("utf-8-sig")
    titles = " ".join(re.findall(r"^===== (.*) =====$", text, re.MULTILINE))
    for name in ("swimlab", "Python", "Pyodide", "Emscripten", "plotly.js"):
        assert name in titles
    for name in re.findall(r"^([\w-]+)==", (ROOT / "web/wheels.txt").read_text(), re.MULTILINE):
        assert name.replace("-", "_") in titles


def test_a_post_shows_its_own_answer_and_starts_python_at_a_touch(arrive, site, tmp_path):
    author = Tab(host=Host("local", "http://127.0.0.1:8866/", site.url), rules=BOSPORUS)
    author.set("Distance", 1000).click("Share this view")
    markup = author.download("Copy a summary for a blog")
    (tmp_path / "index.html").write_text(f"<meta name=viewport content=width=390>{markup}")
    reader = arrive(PHONE)
    with static_host(tmp_path) as blog:
        reader.page.goto(blog.url)
    frame = reader.page.frame_locator("iframe")
    expect(frame.locator(".sl-headline")).to_contain_text(author.headline)
    expect(frame.locator(".sl-sketch")).to_be_visible()
    assert [name for name, _ in site.sent] == ["embed.html"] and not reader.page.workers

    site.missing = "python"
    frame.get_by_role("button", name="Try other numbers").tap()
    expect(frame.locator(".sl-failure")).to_be_visible()
    site.missing = ""
    frame.get_by_role("button", name="Try again").tap()
    frame.get_by_role("slider", name="Constitution").fill("15")  # a check at 630 + 9 hexes
    expect(frame.locator(".sl-detail")).to_contain_text("973 m")
    expect(frame.locator(".js-plotly-plot")).to_have_count(1)
    assert frame.locator("html").evaluate("html => html.scrollHeight <= innerHeight")
    assert frame.locator("html").evaluate("localStorage.length") == 0
    reader.open(frame.get_by_role("link", name="Open in swimlab").get_attribute("href"))
    reader.sees("973 m")
    reader.errors.clear()

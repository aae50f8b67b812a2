"""The site on hosts and devices that are less kind than loopback and a desktop."""

import json
import re
import shutil

from playwright.sync_api import expect

from swimlab.app.links import Host
from tests.browser.driver import PHONE, ROOT, wait_until
from tests.browser.static_host import BASE, OTHER_BASE, static_host
from tests.browser.test_site import BOSPORUS, DEFAULT, cached, headline, wait_for_offline_copy
from tests.tab import Tab

RELEASE = ROOT / "tests/fixtures/release-e7600a3"
IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3"
# Fails, as iOS 18 does, once either of Pyodide's wasm-gc modules is in use.
IOS_FAULT = """
const { Instance, instantiate } = WebAssembly;
const used = (made) => {
  if (made.exports?.trampoline_call || made.exports?.JsvError_Check) throw new Error('crash');
  return made;
};
WebAssembly.Instance = function (...given) { return used(new Instance(...given)); };
WebAssembly.instantiate = (...given) => instantiate(...given).then(used);
"""
NO_WASM_GC = "WebAssembly.validate = () => false;"


def answers_a_slider(user):
    user.slider("Constitution").fill("25")
    expect(user.answer).to_contain_text(headline(constitution=25))


def snapshot_key(user):
    return next(held for name, held in cached(user).items() if "snapshot" in name)


def show_post(reader, site, folder, sandbox):
    """Open a blog that gives its frames a sandbox, and give the frame."""
    author = Tab(host=Host("local", "http://127.0.0.1:8866/", site.url), rules=BOSPORUS)
    post = author.click("Share this view").download("Copy a summary for a blog")
    (folder / "index.html").write_text(post.replace("<iframe", f"<iframe sandbox='{sandbox}'"))
    with static_host(folder) as blog:
        reader.page.goto(blog.url)
    return reader.page.frame_locator("iframe")


def test_a_host_that_looks_into_files_finds_nothing_to_unpack_or_refuse(user, site):
    assert {path.suffix for path in site.folder.iterdir()} == {".html", ".js", ".txt", ".bin"}
    assert {path.read_bytes()[:8] for path in site.folder.glob("*.bin")} == {b"swimlab\0"}
    site.is_like_itch = True
    user.page.goto(site.url + "embed.html")
    answers_a_slider(user)
    link = user.page.get_by_role("link", name="Open in swimlab").evaluate("link => link.href")
    expect(user.open(link).answer).to_contain_text(headline(constitution=25))


def test_it_works_in_a_sandboxed_frame(user, site, tmp_path):
    frame = show_post(user, site, tmp_path, "allow-scripts")
    frame.get_by_role("button", name="Try other numbers").click()
    frame.get_by_role("slider", name="Constitution").fill("15")
    expect(frame.locator(".sl-detail")).to_contain_text("973 m")  # a check at 630 + 9 hexes
    expect(frame.locator(".js-plotly-plot")).to_have_count(1)

    user.page.locator("iframe").evaluate("(frame, url) => (frame.src = url)", site.url)
    frame.get_by_role("link", name="Tune").click()
    expect(frame.locator(".sl-headline")).to_contain_text("goal")
    expect(frame.locator(".sl-failure")).to_be_hidden()


def test_without_scripts_there_is_an_example_and_a_link_to_the_real_view(user, site, tmp_path):
    frame = show_post(user, site, tmp_path, "")
    expect(frame.locator(".sl-headline")).to_contain_text(DEFAULT)
    expect(frame.locator(".sl-noscript")).to_contain_text("only an example", use_inner_text=True)
    link = frame.get_by_role("link", name="Open this view").evaluate("link => link.href")
    user.page.goto(link)
    user.page.get_by_role("button", name="Try it").click()
    expect(user.answer).to_contain_text(headline(rules=BOSPORUS))


def test_on_plain_http_it_copies_or_offers_the_text(user, site):
    def from_the_folder(route):
        route.fulfill(path=site.folder / route.request.url.split("/")[-1].split("?")[0])

    user.context.route("http://swim.test/*", from_the_folder)
    user.open("http://swim.test/index.html").click("Share this view")
    assert user.page.evaluate("[isSecureContext, navigator.clipboard]") == [False, None]
    link = user.field("The link").input_value()
    user.click("Copy the link")
    expect(user.board.locator(".sl-bubble")).to_have_text("Copied")
    user.field("Open a link").press("Control+V")
    expect(user.field("Open a link")).to_have_value(link)
    user.field("Open a link").clear()

    user.page.evaluate("() => { document.execCommand = () => false }")
    user.click("Copy the link")
    expect(user.page.get_by_label("The text to copy")).to_be_focused()
    assert user.page.evaluate("getSelection().toString()") == link
    user.page.get_by_role("button", name="Done").click()
    expect(user.page.get_by_role("dialog")).to_have_count(0)


def test_an_ipad_does_without_wasm_gc(arrive, site):
    site.before_worker = IOS_FAULT
    user = arrive(PHONE, user_agent=IPAD)
    user.page.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })")
    answers_a_slider(user.open(site.url))


def test_pythons_memory_is_used_only_where_it_fits_and_the_offline_copy_is_made_again(user, site):
    site.before_worker = NO_WASM_GC
    wait_for_offline_copy(user.open(site.url))
    old_key = snapshot_key(user)

    # The browser is updated, and has evicted the offline copy.
    site.before_worker = ""
    (copy,) = (name for name in cached(user) if "snapshot" not in name)
    user.page.evaluate("name => caches.delete(name)", copy)
    user = user.new_tab().open(site.url)
    wait_until(lambda: snapshot_key(user) not in (old_key, []))
    wait_for_offline_copy(user)

    spoil = "async ([name, key]) => (await caches.open(name)).put(key, new Response('spoilt'))"
    user.page.evaluate(spoil, [f"swimlab-snapshot {site.url}", *snapshot_key(user)])
    site.is_down = True
    user = user.new_tab().open(site.url)
    answers_a_slider(user)
    expect(user.page.locator(".sl-failure")).to_be_hidden()
    assert "Snapshot" in user.errors.pop()


def install_the_release(user, site, folder):
    """Leave the browser as release e7600a3 did: its service worker, its files, and saved work."""
    worker = (RELEASE / "offline.js").read_text()
    build_id, files = re.search(r'id:"(\w+)",kept:(\[.*?])', worker).groups()
    for name in ["index.html", "embed.html", *json.loads(files)]:
        (folder / name).write_text(build_id)
        if not name.endswith(".html") and (site.folder / name).exists():
            shutil.copy(site.folder / name, folder)  # the same name means the same file
    (folder / "offline.js").write_text(worker)
    newer, site.folder = site.folder, folder
    user.page.goto(site.url)
    memory = json.loads((RELEASE / "memory.json").read_text("utf-8"))
    user.page.evaluate("memory => { Object.assign(localStorage, memory) }", memory)
    user.page.evaluate("navigator.serviceWorker.register('offline.js')")
    wait_until(lambda: user.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    site.folder = newer


def test_an_installed_release_is_updated_and_two_sites_then_keep_their_work_apart(
    user, site, tmp_path
):
    def set_endurance(tab, was, now):
        box = tab.board.get_by_role("textbox", name="Sustained endurance", exact=True)
        expect(box).to_have_value(was)
        tab.type("Sustained endurance", now)
        tab.ready()

    install_the_release(user, site, tmp_path)
    tune = site.url + "?page=workbench"
    user.open(tune).sees("A cold river")
    wait_for_offline_copy(user)
    set_endurance(user, "28", 39)

    other = user.new_tab().open(tune.replace(BASE, OTHER_BASE))
    set_endurance(other, "28", 40)
    wait_for_offline_copy(other)

    site.is_down = True
    set_endurance(user.new_tab().open(tune), "39", 41)


def test_an_author_is_protected_from_storage_that_may_not_last(user, site):
    user.open(site.url + "?page=workbench")
    user.page.evaluate("() => { navigator.storage.persist = async () => (self.hasAsked = true) }")
    user.type("Sustained endurance", 39)
    user.sees("only in this browser")
    assert user.page.evaluate("window.hasAsked")

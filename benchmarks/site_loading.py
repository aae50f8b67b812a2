"""How soon the site can be read and used, beside a running `swimlab`, and what it weighs."""

import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from statistics import median

import psutil

from benchmarks.timing import compared
from tests.browser.driver import DESKTOP, OPENING_WORDS, ROOT, chromium, swimlab, wait_until
from tests.browser.static_host import static_host

ROUNDS = 5
WORDS = OPENING_WORDS["01_explore.ipynb"]
# Gives the milliseconds from the start of navigation to a frame with the answer in it, and to a
# plot that has been redrawn for a slider. The slider is moved as soon as the page is live.
STOPWATCH = """
const until = (test) => new Promise(function look(resolve) {
  requestAnimationFrame(() => (test() ? resolve(performance.now()) : look(resolve)));
});
const find = (selector) => document.querySelector(selector);
const curve = () => find(".sl-lead .scatterlayer")?.innerHTML;
globalThis.stopwatch = (async () => {
  const readable = await until(() => document.body?.innerText.includes(WORDS));
  await until(() => find(".swimlab[aria-busy=false]") && curve());
  const [before, slider] = [curve(), find("input[type=range][aria-label=Constitution]")];
  slider.stepDown();
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  return { readable, live: await until(() => curve() !== before) };
})();
""".replace("WORDS", repr(WORDS))


def visit(context, url):
    page = context.new_page()
    page.add_init_script(STOPWATCH)
    time.sleep(1)  # for the tab's own start
    page.goto(url, wait_until="commit")
    return page, page.evaluate("stopwatch")


def wait_for_offline_copy(page):
    page.evaluate("navigator.serviceWorker.ready")
    time.sleep(2)  # and for the snapshot


@contextmanager
def slowed(times):
    """Pause the browser's tabs for most of each moment. Chromium's own throttle spares workers."""
    done = threading.Event()

    def signal(tabs, name):
        for tab in tabs:
            with suppress(psutil.NoSuchProcess):
                getattr(tab, name)()

    def throttle(tabs):
        while not done.wait(0.01):
            signal(tabs, "suspend")
            time.sleep(0.01 * (times - 1))
            signal(tabs, "resume")

    children = psutil.Process().children(recursive=True)
    tabs = [child for child in children if "--type=renderer" in " ".join(child.cmdline())]
    thread = threading.Thread(target=throttle, args=[tabs])
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def on_a_slow_phone(browser, host):
    host.bytes_a_second = 10e6 / 8
    with browser.new_context(**DESKTOP) as context:
        page = context.new_page()
        page.add_init_script(STOPWATCH)
        page.goto(host.url + "licences.txt")  # so that the site's process is there to be slowed
        with slowed(4):
            page.goto(host.url, wait_until="commit")
            return page.evaluate("stopwatch")


def one_round(browser, host, server):
    with browser.new_context(**DESKTOP) as context:
        page, voila = visit(context, server.url)
        page.goto("about:blank")
    wait_until(lambda: not server.kernels(), seconds=120)
    host.sent.clear()
    with browser.new_context(**DESKTOP) as context:
        page, first = visit(context, host.url)
        wait_for_offline_copy(page)
        size = sum(size for _, size in host.sent)
        page.close()
        second = visit(context, host.url)[1]
    return {"voila": voila, "first": first | {"size": size}, "second": second}


@contextmanager
def built_site():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["node", ROOT / "web/build.mjs", folder], check=True, capture_output=True)
        yield folder


def measure():
    with built_site() as site, static_host(site, gzips_text=True) as host, chromium() as browser:
        with swimlab() as server:
            # The first round only warms both servers.
            rounds = [one_round(browser, host, server) for _ in range(1 + ROUNDS)][1:]
        slow = on_a_slow_phone(browser, host)

    def of(visitor, what="live"):
        return [each[visitor][what] for each in rounds]

    cold = "The site, cold, to a plot that answers a slider, against `swimlab`"
    yield compared(cold, of("first"), of("voila"), 0.7)
    readable = of("first", "readable"), of("voila", "readable")
    yield compared("Its first readable answer, against `swimlab`'s", *readable, 0.2)
    yield compared("A second visit, against the first", of("second"), of("first"), 0.7)
    size = median(of("first", "size")) / 1e6
    yield "All that a first visit fetches, gzipped", f"{size:.1f} MB", "7 MB", size <= 7
    times = f"readable in {slow['readable'] / 1000:.1f} s, live in {slow['live'] / 1000:.1f} s"
    yield "A first visit at 10 Mbit/s, with the processor slowed 4×", times, "none", True

"""A key press on the site, beside plotly.js alone redrawing the same figures in the same page."""

from benchmarks.site_loading import built_site
from benchmarks.timing import compared, press_times, with_stopwatch
from tests.browser.driver import chromium
from tests.browser.static_host import static_host

ROUNDS = 2
NOTE_FIGURES = """() => {
  window.noted = new Map();
  window.settings = () => ["strength", "constitution", "wind"]
    .map((name) => document.querySelector(`[data-name=${name}]`).value).join();
  // As plotly holds them, with the page's own size and colours.
  const note = () => noted.set(settings(), JSON.stringify(
    [...document.querySelectorAll(".js-plotly-plot")].map((p) => [p.data, p.layout])));
  addEventListener("keydown", note, true);
  window.stopNoting = () => (note(), removeEventListener("keydown", note, true));
}"""
# The same controls and the same places, with Python cut off and the figures ready made.
BARE = """async () => {
  stopNoting();
  const Plotly = await swimlab.plotly;
  const plots = document.querySelectorAll(".js-plotly-plot");
  addEventListener("input", (event) => {
    event.stopPropagation();
    JSON.parse(noted.get(settings()) ?? "[]").forEach(([data, layout], n) =>
      Plotly.react(plots[n], data, layout, { displayModeBar: false }));
  }, true);
}"""


def one_round(browser, host):
    user = with_stopwatch(browser).open(host.url)
    user.page.wait_for_timeout(3000)  # for the offline copy

    def walk():
        return press_times(user, lambda name: user.field(name.capitalize()))

    ours = walk()
    user.page.evaluate(NOTE_FIGURES)
    walk()
    user.page.evaluate(BARE)
    bare = walk()
    user.leave()
    return ours, bare


def measure():
    with built_site() as folder, static_host(folder) as host, chromium() as browser:
        rounds = [one_round(browser, host) for _ in range(ROUNDS)]
    ours, bare = ([time for each in rounds for time in each[side]] for side in (0, 1))
    what = "Key press on the site, against bare `Plotly.react`: median"
    yield compared(what, ours, bare, 0.9)

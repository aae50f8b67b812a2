"""What `swimlab` holds after much use, and the kernels that it leaves."""

import psutil

from tests.browser.driver import User, chromium, swimlab

CHANGES = 1000


def resident(server):
    processes = [psutil.Process(server.process.pid), *server.kernels()]
    return sum(process.memory_info().rss for process in processes) / 1e6


def measure():
    with swimlab() as server, chromium() as browser:
        user = User(browser).open(server.url)
        before = resident(server)
        for change in range(CHANGES):
            key = ("ArrowLeft", "ArrowRight")[change // 10 % 2]
            address = user.page.evaluate("location.href")
            user.slider(("Strength", "Constitution")[change // 20 % 2]).press(key)
            # The address changes last, so no press is merged with the next.
            user.page.wait_for_function("old => location.href != old", arg=address)
        after = resident(server)
        yield (
            f"Server and kernel after {CHANGES:,} changes",
            f"{after:.0f} MB, having grown {after - before:.1f}",
            "350 MB, 10 MB",
            after < 350 and after - before < 10,
        )
        for title in ("Tune", "Learn", "At the table", "Explore"):
            user.follow(title)
        user.page.wait_for_timeout(5000)
        left = len(server.kernels())
        yield "Kernels 5 s after visiting every page", str(left), "1", left == 1

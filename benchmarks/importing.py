"""One swim in a new Python, beside `import numpy` alone."""

import subprocess
import sys
import time

from benchmarks.timing import compared

ROUNDS = 31
ONE_SWIM = "import swimlab as sl; print(sl.swim(sl.Swimmer(16, 17)))"


def milliseconds(code):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
    return 1000 * (time.perf_counter() - start)


def measure():
    rounds = [(milliseconds(ONE_SWIM), milliseconds("import numpy")) for _ in range(ROUNDS)]
    ours, numpys = zip(*rounds, strict=True)
    yield compared("Making and printing one swim, against `import numpy`", ours, numpys, 1.6)

"""The sweep against icepool's dice arithmetic, and against a sweep ten times its size."""

import itertools
import statistics
import time
import timeit
import tracemalloc

import icepool

import swimlab as sl
from tests import by_hand

BOTH = [False, True]
CASES = {
    "strength": range(1, 26),
    "constitution": range(1, 26),
    "wind": range(13),
    "greased": BOTH,
    "fins": BOTH,
    "gills": BOTH,
}
DISTANCE = 460
SAMPLE = 200


def cost(distance):
    def run():
        return sl.sweep(distance=distance, **CASES)

    seconds = statistics.median(timeit.repeat(run, number=1, repeat=15))
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def by_icepool(row):
    """Give the chance, and the time that the dice alone took: counting the checks is left out."""
    who = sl.Swimmer(
        row.strength, row.constitution, greased=row.greased, fins=row.fins, gills=row.gills
    )
    walk = by_hand.Walk(sl.Rules(), who, row.wind)
    if walk.end < DISTANCE:
        return 0, 0
    checks = len(list(itertools.takewhile(lambda at: at < DISTANCE, walk.checks())))
    start = time.perf_counter()
    chance = (checks @ (icepool.d20 <= row.constitution)).probability(checks)
    return float(chance), time.perf_counter() - start


def measure():
    frame = sl.sweep(distance=DISTANCE, **CASES)
    seconds, peak = cost(DISTANCE)
    sample = frame.sample(SAMPLE, random_state=1)
    chances, times = zip(*map(by_icepool, sample.itertuples()), strict=True)
    error, theirs, ours = (
        (sample.chance - chances).abs().max(),
        sum(times) / SAMPLE,
        seconds / len(frame),
    )
    yield (
        f"`sweep` of {len(frame):,} cases, against icepool",
        f"{ours * 1e9:.0f} ns a case against {theirs * 1e3:.2f} ms: "
        f"{theirs / ours:,.0f}× faster, agreeing to {error:.0e}",
        "1,000×, 1e-12",
        theirs / ours >= 1000 and error <= 1e-12,
    )
    long, large = cost(range(100, 1100, 100))
    yield (
        "`sweep` ten times that size",
        f"{long * 1e3:.1f} ms against {seconds * 1e3:.1f}: {long / seconds:.1f}×; "
        f"{large / 1e6:.1f} MB against {peak / 1e6:.1f}: {large / peak:.1f}×",
        "12× each",
        max(long / seconds, large / peak) <= 12,
    )

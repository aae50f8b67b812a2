"""The six chapters, in order."""

from swimlab.learn.chapters import bonuses, checks, load, slowing, stages, wind

CHAPTERS = (
    load.CHAPTER,
    stages.CHAPTER,
    checks.CHAPTER,
    slowing.CHAPTER,
    bonuses.CHAPTER,
    wind.CHAPTER,
)

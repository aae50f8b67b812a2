"""The six chapters, in order."""

from swimlab.teaching.chapters import checks, gear, load, slowing, three_stages, weather
from swimlab.teaching.parts import Chapter

CHAPTERS: tuple[Chapter, ...] = tuple(
    module.CHAPTER for module in (load, three_stages, checks, slowing, gear, weather)
)

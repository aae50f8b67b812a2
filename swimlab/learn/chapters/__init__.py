"""The six chapters, in order."""

from swimlab.learn.chapters import checks, load, modifiers, slowing, stages, wind

CHAPTERS = (
    load.CHAPTER,
    stages.CHAPTER,
    checks.CHAPTER,
    slowing.CHAPTER,
    modifiers.CHAPTER,
    wind.CHAPTER,
)
SCENES = (
    load.load_scene,
    stages.stages_scene,
    checks.checks_scene,
    slowing.slowing_scene,
    modifiers.gear_scene,
    wind.wind_scene,
)

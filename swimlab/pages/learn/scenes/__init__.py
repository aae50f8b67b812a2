"""Each chapter's picture. The controls are the lesson's own, so that none changes another page."""

from swimlab.pages.learn.scenes.checks_scene import checks_scene
from swimlab.pages.learn.scenes.gear_scene import gear_scene
from swimlab.pages.learn.scenes.load_scene import load_scene
from swimlab.pages.learn.scenes.slowing_scene import slowing_scene
from swimlab.pages.learn.scenes.stages_scene import stages_scene
from swimlab.pages.learn.scenes.wind_scene import wind_scene

SCENES = (load_scene, stages_scene, checks_scene, slowing_scene, gear_scene, wind_scene)

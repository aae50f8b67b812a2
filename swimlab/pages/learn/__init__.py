"""Learn: yet to move onto the shared state."""

from swimlab.pages.scenario import RULES, UNITS
from swimlab.pages.shell.page import Page
from swimlab.pages.who_swims import WHO_SWIMS, who_swims

LEARN = Page("lesson", "Learn", "03_learn.ipynb", (RULES, UNITS, *WHO_SWIMS), who_swims)

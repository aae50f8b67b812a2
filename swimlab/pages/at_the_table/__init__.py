"""At the table: yet to move onto the shared state."""

from swimlab.pages.scenario import RULES, UNITS
from swimlab.pages.shell.page import Page
from swimlab.pages.who_swims import WHO_SWIMS, who_swims

AT_THE_TABLE = Page(
    "at_the_table", "At the table", "04_table.ipynb", (RULES, UNITS, *WHO_SWIMS), who_swims
)

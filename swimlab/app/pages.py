"""The four pages. Explore doesn't need this, so the site can start without the other three."""

from swimlab.explore.page import EXPLORE
from swimlab.learn.page import LEARN
from swimlab.table.page import AT_THE_TABLE
from swimlab.tune.page import TUNE

PAGES = (EXPLORE, TUNE, LEARN, AT_THE_TABLE)

"""The pages and the plots as Jupyter widgets."""

from swimlab.app.widgets.saved_copy import copy_when_displayed

copy_when_displayed()

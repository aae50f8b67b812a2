"""The pages as Jupyter widgets."""

# For Binder. A test keeps these floors in step with pyproject.toml.
name: swimlab
channels:
  - conda-forge
dependencies:
  - python=3.12
  - anywidget>=0.9.18
  - charset-normalizer>=3.3
  - ipykernel>=6.29
  - ipywidgets>=8.1.5
  - jupyterlab>=4.3
  - lazy-loader>=0.4
  - numpy>=2.0
  - pandas>=2.2
  - plotly>=6.0
  - tomlkit>=0.13
  - traitlets>=5.10
  - voila>=0.5.11
  - pip
  - pip:
      - .

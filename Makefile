PYTHON ?= python3
BIN := .venv/bin
INSTALLED := pyproject.toml $(wildcard voila-template/*)

.PHONY: run test lint notebooks pictures bench binder wheel

run: .venv/run-ready ## Serve the pages. Options go in ARGS, as in ARGS="--port 9000"
	$(BIN)/swimlab $(ARGS)

test: .venv/dev-ready ## Tests, notebooks, the docs' examples, and Chromium if it is there
	$(BIN)/pytest $(ARGS)

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: .venv/dev-ready ## Refresh the notebooks' saved outputs
	$(BIN)/python -m tools.refresh_notebooks

pictures: .venv/dev-ready ## Take the screenshots in notebooks/pictures again
	$(BIN)/python -m tools.take_pictures

bench: .venv/dev-ready ## Measure the figures in docs/performance.md
	$(BIN)/python -m benchmarks $(ARGS)

binder: .venv/dev-ready ## Rehearse Binder on this machine. Needs micromamba and Chromium
	rm -rf .binder-env
	micromamba create --yes --quiet --prefix "$(CURDIR)/.binder-env" --file environment.yml
	$(BIN)/python -m tools.rehearse_binder .binder-env

wheel: .venv/dev-ready ## Install the wheel outside the checkout, and load the pages from it
	$(BIN)/python -m tools.check_wheel

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/run-ready: $(INSTALLED) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev-ready: $(INSTALLED) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/run-ready

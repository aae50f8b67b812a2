PYTHON ?= python3
BIN := .venv/bin
INSTALLED := pyproject.toml $(wildcard swimlab/app/voila-template/*)
SITE_TOOLS := web/node_modules/.package-lock.json

.PHONY: run site test test-site lint notebooks bench binder wheel

run: .venv/run-ready ## Serve the pages. Options go in ARGS, as in ARGS="--port 9000"
	$(BIN)/swimlab $(ARGS)

site: $(SITE_TOOLS) | $(BIN)/pip ## Build site/, on an author's rules if RULES=mine.toml. Needs Node
	node web/build.mjs site "$(RULES)"

# By file, since a notebook's cells must run in one process.
test: .venv/dev-ready ## Tests, notebooks, the docs' examples, and the browsers that are there
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

test-site: .venv/dev-ready $(SITE_TOOLS) ## The tests of the site, against a new build
	node web/build.mjs web/.tested
	SWIMLAB_TEST_SITE=web/.tested $(BIN)/pytest --numprocesses 2 tests/browser $(ARGS)

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

notebooks: .venv/dev-ready ## Refresh the notebooks' saved outputs and pictures
	$(BIN)/python -m tools.refresh_notebooks

bench: .venv/dev-ready $(SITE_TOOLS) ## Measure the figures in docs/performance.md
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

web/node_modules/.package-lock.json: web/package-lock.json
	npm ci --prefix web --loglevel=error

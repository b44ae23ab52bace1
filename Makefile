# `make play` opens the table, and `make test` runs every check. Each installs what it needs, once.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
NPM := $(BIN)/python scripts/node.py
PAGE := src/icetable/server/page/index.html
PAGE_SOURCES := $(shell find web/src web/public -type f ! -name wire.d.ts ! -name '*.test.*') \
	web/index.html web/vite.config.ts web/package-lock.json

.PHONY: play test quick lint format benchmark

play: .venv/playing $(PAGE)
	$(BIN)/icetable $(ARGS)

test: lint $(PAGE)
	$(NPM) run --silent test
	$(BIN)/pytest --numprocesses auto --dist worksteal

quick: lint $(PAGE)
	$(NPM) run --silent test
	$(BIN)/pytest --numprocesses auto --dist worksteal -m 'not slow' --ignore tests/browser

lint: .venv/web-tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python scripts/wire_schema.py > web/wire.schema.json
	$(NPM) run --silent types
	$(NPM) run --silent check

format: .venv/web-tools
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(NPM) run --silent format

benchmark: .venv/developing $(PAGE)
	$(INSTALL) --editable '.[benchmark]'
	$(BIN)/python -m benchmarks.speed.peers
	$(BIN)/python -m benchmarks.speed.against_release
	$(BIN)/python -m benchmarks.speed.playouts
	$(BIN)/python -m benchmarks.speed.flicks
	$(BIN)/python -m benchmarks.server.load
	$(BIN)/python -m benchmarks.server.heavy_inputs
	$(BIN)/python -m benchmarks.server.reconnect
	$(BIN)/python -m benchmarks.server.first_use
	$(BIN)/python -m benchmarks.page
	$(BIN)/python -m benchmarks.speed.lab speed
	$(BIN)/python -m benchmarks.server.start --clone

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"icetable needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# Installing builds the page too, through scripts/build_hook.py.
.venv/playing: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing icetable. This takes about a minute, once."
	$(INSTALL) --editable .
	@touch $@

.venv/developing: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch .venv/playing $@

# The build hook leaves only what the page needs in node_modules.
.venv/web-tools: .venv/developing web/package-lock.json
	$(NPM) ci --silent
	@touch $@

# After an edit to the page. Without the development tools, installing again finds a Node.
$(PAGE): $(PAGE_SOURCES)
	@if [ -z "$$(find $(PAGE_SOURCES) -newer $@ 2>&1)" ]; then :; \
	elif [ .venv/web-tools -nt web/package-lock.json ]; then $(NPM) run --silent build; \
	else $(INSTALL) --no-deps --editable .; fi

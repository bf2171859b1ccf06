# make run     play at http://127.0.0.1:8000; with HOST=0.0.0.0, friends on your network can too
# make dev     as `make run`, but builds the client and restarts after each edit; needs Node
# make client  build client/bundle/ from the client's sources; needs Node
# make quick   the rules, game, store and features on SQLite, and the client's logic in Node
# make test    all the tests
# make lint    linters and type checkers; needs Node
# make types   write the client's message types from the server's structs
# make texts   bring the catalogues of translations up to date with the code; needs Node
# make soak    the seeded and fuzzing tests, at length
# make bench   every benchmark
# make oldest  the server's tests on the oldest libraries that pyproject.toml allows; needs uv
# make browsers  a game, a replay and a race in Firefox and WebKit

PYTHON ?= python3
BIN := .venv/bin
# Unlike --constraint, these variables also pin the packages that pip builds with. Newer pips read the second one.
PIP := PIP_CONSTRAINT=requirements.lock PIP_BUILD_CONSTRAINT=requirements.lock $(BIN)/python -m pip --quiet --disable-pip-version-check

# zsh and others set HOST to the machine's name, so only make's own command line counts.
given = $(if $(filter command line,$(origin $(1))),$(2) '$($(1))')
SERVE = $(BIN)/klondike serve $(call given,HOST,--host) $(call given,PORT,--port) $(call given,DATABASE,--database)

.PHONY: run dev client quick test lint types texts soak bench browsers oldest lock

run: .venv/installed
	@exec $(SERVE)

dev: .venv/tools .ci/node_modules
	@exec $(BIN)/watchfiles --ignore-paths client/bundle "sh -c \"node .ci/bundle.mjs && exec $(SERVE)\"" client server

client: .ci/node_modules
	node .ci/bundle.mjs

# Three workers suit two cores, since tests also wait for disks and timers.
test: .venv/tools
	@$(BIN)/python -m tests.support.needs
	$(BIN)/pytest --numprocesses 3 --dist worksteal

QUICK := client features game rules runtime store
# This file runs the solver uncompiled.
SLOW := tests/features/coach/test_interpreted.py
SUITES = $(sort $(foreach file,$(wildcard tests/*/test_*.py),$(patsubst %/,%,$(dir $(file)))))

quick: .venv/tools
	$(BIN)/pytest --numprocesses 3 --dist worksteal -m "not postgres" --ignore $(SLOW) $(addprefix tests/,$(QUICK))
	@echo "Left out: all that needs PostgreSQL, and $(SLOW) $(filter-out $(addprefix tests/,$(QUICK)),$(SUITES)). 'make test' runs everything."

lint: .venv/tools .ci/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm --prefix .ci run lint
	node .ci/bundle.mjs --check
	$(BIN)/python server/catalogues.py --check

texts: .venv/installed .ci/node_modules
	$(BIN)/python server/catalogues.py

types: .venv/installed
	$(BIN)/python server/generate_types.py

soak: .venv/tools
	KLONDIKE_SOAK=1 $(BIN)/pytest --numprocesses auto tests/rules tests/game tests/solver tests/engine tests/simulation tests/web/test_frames.py

bench: .venv/tools
	$(BIN)/python -m tests.benchmarks

browsers: .venv/tools
	xvfb-run --auto-servernum --server-args="-screen 0 1280x1024x24" $(BIN)/pytest --verbose tests/other_browsers/journeys.py

oldest:
	uv venv --quiet --clear --python $(PYTHON) build/oldest
	uv pip compile --quiet --python build/oldest --resolution lowest-direct pyproject.toml >build/oldest/floors.txt
	uv pip install --quiet --python build/oldest --constraint build/oldest/floors.txt --group test --editable .
	build/oldest/bin/pytest $(addprefix tests/,cli deployment engine game features rules runtime simulation solver store web)

lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml --group dev -o requirements.lock

# The solver and three files of the engine are compiled on installing, so a change to them installs again.
.venv/installed: pyproject.toml requirements.lock $(wildcard server/klondike/solver/*.py) $(addprefix server/klondike/engine/,reach.py traits.py network.py)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Klondike needs Python 3.11 or later: make PYTHON=python3.12")'
	@echo "Installing into .venv; the first time takes a minute."
	@$(PIP) --version >/dev/null 2>&1 || $(PYTHON) -m venv .venv
	@$(PIP) install --editable .
	@touch $@

.venv/tools: .venv/installed
	@$(PIP) install --requirement requirements.lock
	@touch $@

.ci/node_modules: .ci/package-lock.json
	npm --prefix .ci ci
	@touch $@

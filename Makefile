# Every target sets up its own environment in .venv. Choose the interpreter with `make run PYTHON=python3.15`.
PYTHON ?= python3
SOCCERACTION_PYTHON ?= python3.12  # The newest that socceraction runs on.
BIN := .venv/bin

.PHONY: run test lint bench browser

run: .venv/app-installed
	$(BIN)/touchline

test: browser
	$(BIN)/pytest --numprocesses auto --dist worksteal

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# `make bench DATA=folder` times real files in place of simulated ones. PARTS="building dtw" runs only those.
ROUNDS ?= 3
bench: browser .venv-peers/installed .venv-peers-socceraction/installed
	$(BIN)/python -m benchmarks $(if $(DATA),--data "$(DATA)") --rounds $(ROUNDS) $(PARTS)

browser: .venv/dev-installed
	$(BIN)/python -c "import shutil, sys; sys.exit(not any(map(shutil.which, ['chromium', 'chromium-browser', 'google-chrome'])))" \
		|| $(BIN)/playwright install chromium

.venv-peers/installed: benchmarks/peers/requirements.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet -r $<
	touch $@

.venv-peers-socceraction/installed: benchmarks/peers/requirements-socceraction.txt
	$(SOCCERACTION_PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet -r $<
	touch $@

$(BIN)/python:
	$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 15) and 'Touchline needs Python 3.15 or later.')"
	$(PYTHON) -m venv .venv

.venv/app-installed: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@

.venv/dev-installed: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt -e ".[dev]"
	touch $@ .venv/app-installed

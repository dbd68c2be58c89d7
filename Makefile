# Every target sets up its own environment in .venv. Choose the interpreter with `make run PYTHON=python3.12`.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/app-installed
	$(BIN)/touchline

test: .venv/dev-installed
	$(BIN)/python -c "import shutil, sys; sys.exit(not any(map(shutil.which, ['chromium', 'chromium-browser', 'google-chrome'])))" \
		|| $(BIN)/playwright install chromium
	$(BIN)/pytest

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# `make bench DATA=folder` times real files in place of the simulated league.
bench: .venv/app-installed
	$(BIN)/python -m benchmarks.build_stages $(DATA)

$(BIN)/python:
	$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Touchline needs Python 3.11 or later.')"
	$(PYTHON) -m venv .venv

.venv/app-installed: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@

.venv/dev-installed: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt -e ".[dev]"
	touch $@ .venv/app-installed

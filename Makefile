PYTHON ?= python3
BIN := .venv/bin
# One more than there are cores, since tests of pages and servers often wait.
WORKERS ?= $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1)
# Tests start hundreds of processes, each of which would otherwise compile the source afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test check-python check-javascript compile-tests programs bench soak gallery manual catalogues
.PHONY: promises-test pi-test windows-test browsers-test

demo: .venv/.run
	$(BIN)/standoff demo $(GAME) $(ARGS)

test:
	$(MAKE) --jobs=$(WORKERS) check-python check-javascript compile-tests
	$(BIN)/pytest -n $(WORKERS) --dist worksteal $(ARGS)

check-python: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

check-javascript: programs
	sh tests/javascript/check.sh

# Once, beside the checks, where each worker would otherwise do it for itself.
compile-tests: .venv/.dev
	$(BIN)/pytest --collect-only -qq >/dev/null || true

programs:
	sh tests/install-programs.sh

bench: .venv/.dev programs
	$(BIN)/python -m tests.bench $(ARGS)

soak: .venv/.dev programs
	$(BIN)/python -m tests.soak $(ARGS)

gallery: .venv/.dev
	$(BIN)/python -m tests.gallery

manual: .venv/.dev
	$(BIN)/python -m tests.manual

catalogues: .venv/.run
	$(BIN)/standoff translate firmware_host/locale

promises-test: .venv/.dev programs
	cd tests/promises && PYTHONPATH=$(CURDIR) $(CURDIR)/$(BIN)/pytest -n auto $(ARGS)

pi-test: .venv/.dev
	sh tests/pi/install-programs.sh
	cd tests/pi && PYTHONPATH=$(CURDIR) $(CURDIR)/$(BIN)/pytest $(ARGS)

windows-test: .venv/.dev
	sh tests/need-programs.sh wine wine64 binutils-mingw-w64-x86-64 chromium iproute2
	$(BIN)/python -m tests.windows.machine
	cd tests/windows && PYTHONPATH=$(CURDIR) sh ../own-network.sh $(CURDIR)/$(BIN)/pytest $(ARGS)

browsers-test: .venv/.dev
	sh tests/need-programs.sh firefox-esr webkit2gtk-driver xvfb xauth xdotool iproute2
	$(BIN)/python -m tests.other_browsers.browsers
	cd tests/other_browsers && PYTHONPATH=$(CURDIR) sh ../own-network.sh xvfb-run -a $(CURDIR)/$(BIN)/pytest $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt --editable '.[dev,sync]'
	touch $@ .venv/.run

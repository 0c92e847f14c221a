PYTHON ?= python3
# COMET's numpy has no wheel for Python 3.13 or later.
COMET_PYTHON ?= $(PYTHON)
BIN := .venv/bin
PINNED := -m pip install --quiet --disable-pip-version-check --constraint
# pip does this for a wheel, but not for an editable install.
COMPILE := $(BIN)/python -m compileall -q roundtrip similarity

.PHONY: demo test test-without-programs install lint test-comet test-servers test-install benchmarks docs

demo: .venv/.demo
	$(BIN)/roundtrip run quickstart --out runs/quickstart
	$(BIN)/roundtrip report runs/quickstart --out runs/quickstart.html

test: install
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist worksteal

# The tests that touch an optional program must pass or skip on a machine that has only Python and make.
OPTIONAL_PROGRAMS := bwrap|chromium.*|google-chrome.*|soffice|libreoffice|llama-server
test-without-programs: install
	rm -rf .venv/bare-path && mkdir .venv/bare-path
	for program in $$(find -H $$(echo "$$PATH" | tr : ' ') -maxdepth 1 ! -type d 2>/dev/null | grep -vE '/($(OPTIONAL_PROGRAMS))$$'); \
	do [ -e ".venv/bare-path/$${program##*/}" ] || ln -s "$$program" .venv/bare-path 2>/dev/null || true; done
	tests=$$(grep -rlE --include='test_*.py' '"tools"|bubblewrap|browser|$(OPTIONAL_PROGRAMS)' tests); \
	PATH="$(CURDIR)/.venv/bare-path" OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist worksteal tests/test_docs.py $$tests

install: .venv/.everything

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# COMET pins old versions of numpy and transformers, so it has an environment of its own.
test-comet: .venv-comet/.installed
	.venv-comet/bin/pytest tests/comet

# llama.cpp comes from conda-forge, unless llama-server is on the path already.
LLAMA := $(if $(shell command -v llama-server),,.venv-llama/bin/llama-server)
test-servers: install $(LLAMA)
	PATH="$$PATH:$(CURDIR)/.venv-llama/bin" OMP_NUM_THREADS=1 $(BIN)/pytest tests/servers

# Installs a wheel, and this repository by its git URL, each into a clean environment.
test-install: install
	$(BIN)/pytest tests/installing.py

docs: install
	$(BIN)/python docs/generate.py

benchmarks: install .venv-inspect/.installed
	$(BIN)/python benchmarks/startup.py
	$(BIN)/python benchmarks/scoring.py
	$(BIN)/python benchmarks/large.py
	$(BIN)/python benchmarks/office.py
	$(BIN)/python benchmarks/engine.py --inspect .venv-inspect/bin/python
	$(BIN)/python benchmarks/intervals.py
	$(BIN)/python benchmarks/report.py
	$(BIN)/python benchmarks/ltb_stats.py
	$(BIN)/python benchmarks/cluster.py

.venv/pyvenv.cfg .venv-inspect/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Roundtrip needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(@D)

.venv/.demo: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	@echo "Installing. The first time, this takes a few minutes."
	$(BIN)/python $(PINNED) constraints.txt --editable '.[local]'
	$(COMPILE)
	@touch $@

.venv/.everything: pyproject.toml constraints.txt requirements-dev.txt | .venv/pyvenv.cfg
	@echo "Installing. The first time, this takes a few minutes."
	$(BIN)/python $(PINNED) constraints.txt --editable '.[local,embeddings,domains,office,cluster]' --requirement requirements-dev.txt
	$(COMPILE)
	@touch $@ .venv/.demo

.venv-comet/.installed: pyproject.toml constraints-comet.txt
	$(COMET_PYTHON) -m venv .venv-comet
	.venv-comet/bin/python $(PINNED) constraints-comet.txt --editable '.[comet]' pytest hypothesis
	@touch $@

.venv-llama/bin/llama-server:
	@command -v micromamba >/dev/null || { echo "Put llama-server on the path, or micromamba to install it."; exit 1; }
	micromamba create --yes --quiet --prefix $(CURDIR)/.venv-llama --override-channels --channel conda-forge 'llama.cpp=9222=cpu*'

.venv-inspect/.installed: benchmarks/requirements.txt | .venv-inspect/pyvenv.cfg
	.venv-inspect/bin/python -m pip install --quiet --requirement $<
	@touch $@

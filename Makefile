PYTHON ?= python3
# COMET's numpy has no wheel for Python 3.13 or later.
COMET_PYTHON ?= $(PYTHON)
BIN := .venv/bin
PINNED := -m pip install --quiet --disable-pip-version-check --constraint
# pip does this for a wheel, but not for an editable install.
COMPILE := $(BIN)/python -m compileall -q roundtrip similarity

.PHONY: demo test test-without-programs install lint test-lowest test-comet test-servers test-install benchmarks docs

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

# The lowest versions that pyproject.toml allows, on tests that between them use every dependency.
LOWEST_EXTRAS := local,embeddings,office,cluster
# With transformers 4, the tests need protobuf to build their tokenizers.
LOWEST_TOOLS := pytest pytest-xdist hypothesis protobuf
LOWEST_TESTS := tests/released tests/test_pairs.py tests/similarity/metrics tests/similarity/test_languages.py \
	$(patsubst %,tests/similarity/domains/test_%.py,markdown office programs vector yaml) \
	$(addprefix tests/roundtrip/,files models analysis/test_analyses.py calls/test_providers.py cli/test_compare.py \
		cli/test_nested_folder.py cli/test_shell.py editors/test_binary_seeds.py library/test_real.py \
		literary/test_statistics.py ltb/test_analysis.py report/test_findings.py workers/test_cluster.py)
test-lowest: .venv-lowest/.installed
	OMP_NUM_THREADS=1 .venv-lowest/bin/pytest --numprocesses 2 --dist worksteal $(LOWEST_TESTS)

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

.venv-lowest/.installed: pyproject.toml constraints.txt scripts/lowest_versions.py
	$(PYTHON) -m venv --clear .venv-lowest
	$(PYTHON) scripts/lowest_versions.py $(LOWEST_EXTRAS) > .venv-lowest/constraints.txt
	.venv-lowest/bin/python $(PINNED) .venv-lowest/constraints.txt --editable '.[$(LOWEST_EXTRAS)]' $(LOWEST_TOOLS)
	@touch $@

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

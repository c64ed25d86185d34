PYTHON ?= python3
VENV ?= .venv
# auto, cpu or cuda
BACKEND ?= auto
# auto, installed or download: where the CUDA toolkit comes from
TOOLKIT ?= auto
# Compute capabilities such as 5.2,8.6, to build for another host's cards
CUDA_ARCH ?=
BIN := $(VENV)/bin
PACKAGES := $(VENV)/.packages
READY := $(VENV)/.ready
TOOLS := $(VENV)/.tools
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
BUILD_LLAMA := scripts/build_llama.py --backend $(BACKEND) --toolkit $(TOOLKIT) --cuda-arch '$(CUDA_ARCH)'

.PHONY: demo demo-statement serve test test-gpu test-cluster bench lint setup install rebuild constraints

demo: demo-statement
	@echo; echo "That needed no model. Your own schemas do, and the model runs on llama.cpp."
	@$(MAKE) --no-print-directory --silent $(READY)
	@echo "Reading an invoice with the starter model. The first run downloads it (270 MB)."
	$(BIN)/slotwise extract examples/invoice.pdf --schema examples/invoice.schema.json --model starter --table

demo-statement: $(PACKAGES)
	$(BIN)/slotwise extract examples/statement.pdf --table

# Flags go in ARGS: make serve ARGS="--config config/single-gpu.toml"
serve: $(READY)
	$(BIN)/slotwise serve $(ARGS)

test: $(TOOLS)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

# No check starts after six minutes, and none may take four.
test-gpu: $(TOOLS)
	$(BIN)/pytest -m gpu tests/gpu --session-timeout 360 --timeout 230 $(ARGS)

# A split pair on two llama.cpp devices that need no card. It compiles llama.cpp's RPC backend once.
.PHONY: test-split prefetch
test-split: $(TOOLS)
	$(BIN)/pytest -m split tests/split -s $(ARGS)

# Fetches and builds all that test-gpu and bench need, after which they run offline. ARGS="--model M"
prefetch: $(TOOLS)
	$(BIN)/python -m bench --prefetch $(ARGS)

# Ray probes outside addresses, so it gets a network of its own that has only loopback. The model is fetched first.
test-cluster: $(TOOLS)
	$(BIN)/python -c 'from router.models.references import fetch_model; fetch_model("starter")'
	unshare --net --map-root-user sh -c 'ip link set lo up && exec $(BIN)/pytest -m cluster tests/cluster $(ARGS)'

# ARGS="--model FILE.gguf --only slots chat --llama-server PATH"; without the latter, llama-server is built once.
bench: $(TOOLS)
	$(BIN)/python -m bench $(ARGS)

lint: $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: $(READY)

# Each version gets its own folder, so that going back is running the older one's `slotwise install`.
# REBUILD=1 compiles llama.cpp even if its build is in the cache.
PREFIX ?= /opt/slotwise/$(shell git -c safe.directory='$(CURDIR)' describe --always --dirty 2>/dev/null || date +%F)
install:
	$(PYTHON) scripts/make_venv.py $(PREFIX)
	$(PREFIX)/bin/python $(BUILD_LLAMA) $(if $(REBUILD),--rebuild)
	$(PREFIX)/bin/python $(PIP_INSTALL) '.$(if $(EXTRAS),[$(EXTRAS)])'
	$(PREFIX)/bin/slotwise install $(ARGS)

# After a change of GPU, driver or CUDA toolkit.
rebuild: | $(BIN)/pip
	$(BIN)/python $(BUILD_LLAMA) --rebuild

# Pins what is installed now.
constraints:
	$(BIN)/pip list --format freeze --exclude slotwise --exclude pip --exclude setuptools > constraints.txt

# pip comes last in a virtualenv, so one that has it is whole.
$(BIN)/pip:
	@$(PYTHON) scripts/make_venv.py $(VENV)

# Everything but llama.cpp, which is enough for statements.
$(PACKAGES): pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the Python packages."
	@$(BIN)/python scripts/list_packages.py > $@.txt
	@$(BIN)/python $(PIP_INSTALL) --no-compile --requirement $@.txt
	@$(BIN)/python $(PIP_INSTALL) --no-deps --editable .
	@touch $@

$(READY): $(PACKAGES)
	$(BIN)/python $(BUILD_LLAMA)
	$(BIN)/python $(PIP_INSTALL) --editable .
	@touch $@

$(TOOLS): $(READY)
	@echo "Installing the tools for tests and benchmarks."
	$(BIN)/python $(PIP_INSTALL) --editable '.[dev]'
	@touch $@

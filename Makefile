# `make run` and `make test` do all their own set-up. README.md describes the other targets.

CARGO_TARGET_DIR ?= target
PLAYWALL := $(CARGO_TARGET_DIR)/release/playwall
# The folder of recordings and papers that `make accuracy` measures against.
SHARED ?= ../shared
PEERS := $(CARGO_TARGET_DIR)/peers
EAR := $(CARGO_TARGET_DIR)/ear
LINTERS := $(CARGO_TARGET_DIR)/linters
# The Spanish and French voices are slow, so only the checks that are meant for them get this store.
VOICES := $(CARGO_TARGET_DIR)/voices
BROWSER := $(CARGO_TARGET_DIR)/browser
PYTHON := tools/bench tools/lint tests/browser tests/system packaging
PACKAGES := $(CARGO_TARGET_DIR)/packages
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo -E)
PAGE := runtime/studio/page
# Many tests wait for the real clock, so one more runs than there are cores.
RUST_TEST_THREADS ?= $(shell expr $$(nproc) + 1)
export CARGO_TARGET_DIR

.PHONY: run test test-tools test-firefox quick lint studio accuracy system-test deb bundle image bench docs build setup
.NOTPARALLEL:

run: build
	$(MAKE) studio || echo "The studio could not be built. Play does not need it."
ifneq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	"$(PLAYWALL)" play mimesis --window
else
	@echo "There is no display, so a simulated child plays and the session is filmed."
	"$(PLAYWALL)" play mimesis --source sim:able --headless --fast --film mimesis.mp4
	@echo "The film is mimesis.mp4, and its log is named above."
endif

test: studio test-tools
	cargo build --release --locked --workspace --bins --tests
	"$(PLAYWALL)" models fetch
	"$(PLAYWALL)" --models "$(VOICES)" models fetch --language es,fr
	RUST_TEST_THREADS=$(RUST_TEST_THREADS) cargo test --release --locked --workspace --tests --no-fail-fast

# `make test` runs all of the browser's scenes in Chromium, and one in Firefox too. This runs them all in Firefox.
BROWSER_TESTS := studio webcam:: programmes:: records::reports:: records::scoring::page:: kiosk::health::
test-firefox: studio test-tools
	cargo build --release --locked --workspace --bins --tests
	"$(PLAYWALL)" models fetch
	PLAYWALL_BROWSER=firefox cargo test --release --locked --workspace --test playwall -- $(BROWSER_TESTS)

test-tools:
	tools/install-packages python3-venv chromium-headless-shell firefox-esr postgresql 7zip faketime fdisk
	python3 -m venv "$(BROWSER)" && "$(BROWSER)/bin/pip" install -q -r tests/browser/requirements.txt

# The crates that need no model, browser or device.
CORE := acta body measures perception world ontology game pack records

quick: setup
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo test --locked --tests $(addprefix -p ,$(CORE))

lint: setup $(PAGE)/node_modules
	tools/install-packages shellcheck python3-venv
	cargo fmt --all --check
	python3 tools/lint/module_circles.py runtime/* sensors/*
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cd $(PAGE) && npm run --silent lint
	shellcheck $$(git grep -lE '^#!/bin/(ba)?sh|^# shellcheck shell')
	python3 -m venv "$(LINTERS)" && "$(LINTERS)/bin/pip" install -q ruff==0.17.8 mypy==2.5.0
	"$(LINTERS)/bin/ruff" format --no-cache --check $(PYTHON) && "$(LINTERS)/bin/ruff" check --no-cache $(PYTHON)
	"$(LINTERS)/bin/mypy" --cache-dir "$(LINTERS)/cache" $(PYTHON)

studio: setup $(PAGE)/node_modules
	tools/build-studio "$(CARGO_TARGET_DIR)"

$(PAGE)/node_modules: $(PAGE)/package-lock.json
	command -v npm > /dev/null || tools/install-packages npm
	cd $(PAGE) && npm ci --silent --ignore-scripts --no-audit --no-fund
	touch $@

accuracy: build
	tools/install-packages python3-venv pulseaudio pulseaudio-utils libasound2-plugins default-jre-headless
	PLAYWALL_SHARED="$(abspath $(SHARED))" cargo test --release --locked --workspace --test playwall -- \
		--ignored --nocapture --test-threads 1 accuracy:: released:: sweep::
	cargo test --release --locked --workspace --test stage -- --ignored --nocapture accuracy_
	python3 -m venv "$(PEERS)" && "$(PEERS)/bin/pip" install -q owlrl==7.6.2 owlready2==0.46 numpy scikit-learn==1.9.1
	"$(PEERS)/bin/python" tools/bench/kappa.py "$(PLAYWALL)"
	"$(PEERS)/bin/python" tools/bench/loopback.py "$(PLAYWALL)" "$(SHARED)/data"
	"$(PEERS)/bin/python" tools/bench/reasoner.py "$(PLAYWALL)" content/games/reef/species.ttl \
		"$(SHARED)/data/ontologies/pizza.owl" "$(SHARED)/data/ontologies/people.ttl"
	python3 -m venv "$(EAR)" && "$(EAR)/bin/pip" install -q -r tools/bench/voices-requirements.txt
	"$(EAR)/bin/python" tools/bench/voices.py "$(PLAYWALL)" "$(VOICES)"

system-test: image
	tools/install-packages cpio kmod ovmf swtpm 7zip exfatprogs ntfs-3g
	cargo test --release --locked --workspace --test playwall -- --ignored --nocapture system::
	cargo test --release --locked --workspace --lib system_
	$(AS_ROOT) tests/system/package "$(PACKAGES)"
	python3 tests/system/appliance.py "$(PACKAGES)/playwall.img" "$(PACKAGES)/screens"
	tests/system/install
	@# `cargo install` has taken the binary away.
	cargo build --release --locked

deb: build studio
	tools/install-packages dpkg-dev
	packaging/deb "$(PLAYWALL)" "$(PACKAGES)"

bundle: build
	packaging/bundle "$(PLAYWALL)" "$(PACKAGES)"

image: deb bundle
	tools/install-packages mmdebstrap squashfs-tools cryptsetup-bin dosfstools mtools fdisk
	$(AS_ROOT) packaging/image "$(PACKAGES)" "$(PLAYWALL)-installer"

bench: build studio
	tools/install-packages python3-venv libgl1 jq chromium
	python3 -m venv "$(PEERS)" && "$(PEERS)/bin/pip" install -q -r tools/bench/requirements.txt
	"$(PLAYWALL)" bench
	"$(PEERS)/bin/python" tools/bench/peers.py "$(PLAYWALL)" $(CLIP)
	python3 tools/bench/worlds.py "$(PLAYWALL)"
	python3 -m venv "$(BROWSER)" && "$(BROWSER)/bin/pip" install -q -r tests/browser/requirements.txt
	"$(BROWSER)/bin/python" tools/bench/typing_speed.py "$(PLAYWALL)-studio.html"
	"$(BROWSER)/bin/python" tools/bench/page_tracker.py "$(PLAYWALL)" $(CLIP)
	python3 tools/bench/plans.py "$(PLAYWALL)"
	cargo test --release --locked --workspace --test game -- --include-ignored --nocapture planning::
	python3 tools/bench/records.py "$(PLAYWALL)"
	python3 tools/bench/exports.py "$(PLAYWALL)"
	python3 tools/bench/play.py "$(PLAYWALL)" $(MINUTES)

# Each game's picture in docs/games.md: the game, the simulated child, the seed and the second.
MOMENTS := paint:mover:1:38 copy-me:able:1:120 bubbles:able:1:21 catch:able:1:18 flamingo:able:1:72 \
	shapes:able:1:75.2 dance:able:2:60 safari:able:1:101 mimesis:able:1:24 animal-moves:able:1:50 \
	max-says:able:1:20 statues:able:1:22 take-turns:able+able:1:62 together:able+able+able:1:41 \
	shop:able:1:22 reef:able:1:60 picnic:able:1:16 \
	macaroni:needs-help:1:12 washing-hands:able:1:20 school-bag:able:1:20

docs: build
	"$(PLAYWALL)" vocabulary > docs/vocabulary.md
	"$(PLAYWALL)" world content/games/reef --out content/games/reef/imported.world.ron
	cargo build --release --locked --workspace --examples
	"$(CARGO_TARGET_DIR)/release/examples/protocol" > $(PAGE)/src/protocol.ts
	"$(CARGO_TARGET_DIR)/release/examples/postures" docs/images/postures.png
	for it in $(MOMENTS); do set -- $$(echo "$$it" | tr : ' '); \
		"$(CARGO_TARGET_DIR)/release/examples/moments" $$1 $$2 docs/images/games/$$1.jpg --seed $$3 $$4 || exit; done
	"$(CARGO_TARGET_DIR)/release/examples/moments" take-turns able+able+needs-help+able docs/images/group-turn.jpg --partner 62
	"$(CARGO_TARGET_DIR)/release/examples/moments" together able+able docs/images/group-match.jpg 23.8

build: setup
	cargo build --release --locked
	"$(PLAYWALL)" models fetch

setup:
	tools/install-packages

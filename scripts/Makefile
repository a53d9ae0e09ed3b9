# The build that OpenBench expects: `make EXE=name` leaves the engine in this folder, and `./name bench` signs it.
# `EVALFILE=path` builds that network in.

EXE ?= cardsharp
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
CARGO ?= cargo
TARGET_DIR ?= ../target

ifneq ($(EVALFILE),)
export CARDSHARP_NETWORK := $(if $(filter /%,$(firstword $(EVALFILE)))$(findstring :,$(EVALFILE)),,$(CURDIR)/)$(EVALFILE)
endif

.PHONY: all
all:
	$(CARGO) build --release --locked --features tune --bin cardsharp --manifest-path ../Cargo.toml --target-dir "$(TARGET_DIR)"
	cp "$(TARGET_DIR)/release/cardsharp$(SUFFIX)" "$(EXE:%$(SUFFIX)=%)$(SUFFIX)"

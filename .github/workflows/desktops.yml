# The tests and the builds on real Linux, Windows and macOS.
# It has been checked with actionlint, and has never run.
name: Desktops

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  UV_PYTHON: "3.12"

jobs:
  linux:
    runs-on: ubuntu-24.04 # A build runs on no older C library than it was made with.
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v10.3.3
      - name: Install system packages
        run: |
          source scripts/setup.sh
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends "${TEST_PACKAGES[@]}" binutils
      - run: .ci/run
      - run: scripts/build-app
      - uses: actions/upload-artifact@v7
        with:
          name: bumpcade-linux
          path: dist/*
          if-no-files-found: error

  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    env:
      GALLIUM_DRIVER: llvmpipe
    steps:
      - name: Keep line endings as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v10.3.3
      - name: Install software OpenGL, since these machines have no graphics card
        if: runner.os == 'Windows'
        uses: ssciwr/setup-mesa-dist-win@v3
      - run: uv sync
      - run: uv run bumpcade doctor
      - run: uv run pytest -rsfE
      - name: Build
        if: ${{ !cancelled() }}
        run: >
          uv run --isolated --no-dev --no-editable --with "pyinstaller>=6.10,<7"
          python devtools/packaging/build.py dist
      - name: Unpack the build and try it
        if: ${{ !cancelled() }}
        run: uv run python -m devtools.packaging.try_build dist/bumpcade-*
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: bumpcade-${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

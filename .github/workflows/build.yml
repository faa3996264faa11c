name: Test, build and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    # A build needs the glibc of the system that made it, so that system is chosen, and not the newest.
    container: python:3.11-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          # install-test refuses a shallow checkout.
          fetch-depth: 0
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run
      - uses: actions/upload-artifact@v6
        with:
          name: Linux
          path: dist/cartable*
          if-no-files-found: error

  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: windows-latest
            files: dist/cartable*
          # Not the single file: on macOS it is a terminal program, and players want the .app.
          - system: macos-latest
            files: dist/cartable-*
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python build_scripts/tasks.py test
      - run: python build_scripts/tasks.py build
      - name: Check that the installer was made
        if: runner.os == 'Windows'
        run: ls dist/cartable-*-setup.exe
      - run: python build_scripts/tasks.py verify
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ runner.os }}
          path: ${{ matrix.files }}
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [linux, others]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: builds
          merge-multiple: true
      - name: Check that the tag is the version that was built
        run: ls builds/cartable-"${GITHUB_REF_NAME#v}"-linux-*
      - name: Attach the builds and their checksums
        working-directory: builds
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- cartable* > SHA256SUMS
          gh release view "$GITHUB_REF_NAME" > /dev/null ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes --title "Cartable ${GITHUB_REF_NAME#v}"
          gh release upload "$GITHUB_REF_NAME" --clobber -- *

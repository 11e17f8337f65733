name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0

jobs:
  build:
    name: ${{ matrix.command }} on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        command: [test, package]
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - if: runner.os == 'Windows' && matrix.command == 'package'
        shell: pwsh
        run: |
          choco install nsis --yes --no-progress
          Add-Content $env:GITHUB_PATH "${env:ProgramFiles(x86)}\NSIS"
      - run: cargo xtask ${{ matrix.command }}
      - if: matrix.command == 'package'
        uses: actions/upload-artifact@v4
        with:
          name: built-on-${{ matrix.os }}
          path: target/dist/*
          if-no-files-found: error

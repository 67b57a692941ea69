# The unit tests, and the editor tests in desktop VS Code, on each platform. This workflow has not run yet.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TEST_EDITOR: desktop
    steps:
      # Fixtures are pinned by hash, so they must keep their line endings.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - run: npm test -- unit
      - if: ${{ !cancelled() && runner.os == 'Linux' }}
        run: xvfb-run -a npm test -- editor
      - if: ${{ !cancelled() && runner.os != 'Linux' }}
        run: npm test -- editor

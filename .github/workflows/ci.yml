name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        node: ['20', 'lts/*']
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: sudo apt-get update -qq && sudo apt-get install -qq -y fonts-noto-cjk
      - run: npm test
        env:
          PLAYGRAPH_TEST_GIT_INSTALL: '1'
      - run: npm run lint
      - run: npm run typecheck

  desktop:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: lts/*
          cache: npm
      - run: npm ci
      - run: npx --no install-electron
      - name: Launch the window (Linux)
        if: runner.os == 'Linux'
        # Ubuntu keeps user namespaces, which Chromium's sandbox needs, from programs that it doesn't know.
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          xvfb-run -a npx vitest run tests/package/window.test.ts
        env:
          PLAYGRAPH_TEST_WINDOW: '1'
      - name: Launch the window
        if: runner.os != 'Linux'
        run: npx vitest run tests/package/window.test.ts
        env:
          PLAYGRAPH_TEST_WINDOW: '1'
      - run: npm run dist
      - uses: actions/upload-artifact@v4
        with:
          name: playgraph-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.AppImage
            release/*.dmg
            release/*.exe

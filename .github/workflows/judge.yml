name: judge

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  judge:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      RJ_CACHE_DIR: ${{ github.workspace }}/target/rj-cache
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # --against needs the base commit
      - run: rustup update stable --no-self-update
      - uses: actions/cache@v5
        with:
          path: target
          # An entry is never replaced, so each commit saves its own and starts from the newest.
          key: ${{ runner.os }}-${{ hashFiles('Cargo.lock') }}-${{ github.sha }}
          restore-keys: |
            ${{ runner.os }}-${{ hashFiles('Cargo.lock') }}-
            ${{ runner.os }}-
      - name: Judge
        run: |
          mkdir reports
          cargo run --locked -- judge --strict --github \
            --report reports/judge.xml --report reports/judge.html --report reports/judge.json
      - name: Look for gaps in the cases
        run: cargo run --locked -- cover --seed 1 --time-limit 30s --github --report reports/cover.html
      - name: Gate against the base commit
        if: ${{ !github.event.created && !github.event.forced }}
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
        run: |
          cargo run --locked -- bench --against "$BASE..." --for 2m --github \
            --report reports/bench.html --report reports/bench.json
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: reports

  action:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          path: examples/max-subarray

  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - run: bash .ci/run

  slow-tests:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update
      - run: cargo test --locked --test cli -- --ignored

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update
      - run: cargo run --locked -- judge --strict
      # Without CI set, a test whose toolchain the runner lacks is skipped.
      - run: env -u CI cargo test --locked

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
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # --against needs the base commit
      - run: rustup update stable --no-self-update
      - uses: actions/cache@v4
        with:
          path: target
          key: ${{ runner.os }}-${{ hashFiles('Cargo.lock') }}
      - name: Judge
        run: |
          mkdir reports
          cargo run --locked -- judge --strict --github \
            --report reports/judge.xml --report reports/judge.html --report reports/judge.json
      - name: Gate against the base commit
        if: ${{ !github.event.created && !github.event.forced }}
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
        run: |
          cargo run --locked -- bench --against "$BASE" --for 2m --github \
            --report reports/bench.html --report reports/bench.json
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: reports

  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: bash .ci/run

name: ricochet-judge
description: Judge every solver, and fail if one has become slower than at the base commit.

inputs:
  path:
    description: The problem's folder, or a tree of problems.
    default: .
  against:
    description: Speed is compared with the merge base of this commit and the one checked out. Empty turns the gate off.
    default: ${{ github.event.pull_request.base.sha || (!github.event.created && !github.event.forced && github.event.before) || '' }}
  margin:
    description: A slowdown within this counts as none.
    default: 5%
  time:
    description: The longest that the gate may take, builds apart.
    default: 1m
  strict:
    description: Whether a solver that is skipped, as for want of its toolchain, fails the step.
    default: "true"
  flags:
    description: More flags for both commands, split at white space, such as --time-limit 5s.
    default: ""

outputs:
  reports:
    description: A folder with judge.xml, judge.html, judge.json, and the gate's bench.html and bench.json.
    value: ${{ steps.prepare.outputs.reports }}

runs:
  using: composite
  steps:
    - id: prepare
      shell: bash
      run: |
        source=$(cd "$GITHUB_ACTION_PATH" && find Cargo.toml Cargo.lock src solutions -type f -print0 | sort -z | xargs -0 cat | git hash-object --stdin)
        echo "source=$source" >>"$GITHUB_OUTPUT"
        echo "reports=$(mktemp -d "$RUNNER_TEMP/rj-reports.XXXXXX")" >>"$GITHUB_OUTPUT"
    - id: binary
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/rj
        key: rj-${{ runner.os }}-${{ runner.arch }}-${{ steps.prepare.outputs.source }}
    - name: Install rj
      if: steps.binary.outputs.cache-hit != 'true'
      shell: bash
      run: |
        rustup toolchain install stable --profile minimal --no-self-update
        cargo +stable install --locked --root "$RUNNER_TEMP/rj" --path "$GITHUB_ACTION_PATH"
    # A plain cache step saves only after a job that passed.
    - if: steps.binary.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/rj
        key: ${{ steps.binary.outputs.cache-primary-key }}
    - name: Judge
      shell: bash
      env:
        PROBLEM: ${{ inputs.path }}
        REPORTS: ${{ steps.prepare.outputs.reports }}
        STRICT: ${{ inputs.strict }}
        FLAGS: ${{ inputs.flags }}
      run: |
        read -r -d '' -a flags <<<"$FLAGS" || true
        [[ $STRICT == false ]] || flags+=(--strict)
        "$RUNNER_TEMP/rj/bin/rj" judge "${flags[@]}" --github \
          --report "$REPORTS/judge.xml" --report "$REPORTS/judge.html" --report "$REPORTS/judge.json" -- "$PROBLEM"
    - name: Gate
      if: inputs.against != ''
      shell: bash
      env:
        PROBLEM: ${{ inputs.path }}
        REPORTS: ${{ steps.prepare.outputs.reports }}
        BASE: ${{ inputs.against }}
        MARGIN: ${{ inputs.margin }}
        TIME: ${{ inputs.time }}
        FLAGS: ${{ inputs.flags }}
      run: |
        read -r -d '' -a flags <<<"$FLAGS" || true
        # A checkout has only its own commit, unless it was asked for more, and a merge base needs the history.
        if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
          git fetch --quiet --no-tags --unshallow origin "$(git rev-parse HEAD)"
        fi
        if ! git rev-parse --verify --quiet --end-of-options "${BASE%...}^{commit}" >/dev/null; then
          git fetch --quiet --no-tags --end-of-options origin "${BASE%...}"
          BASE=FETCH_HEAD
        fi
        "$RUNNER_TEMP/rj/bin/rj" bench --against="${BASE%...}..." --margin="$MARGIN" --for="$TIME" "${flags[@]}" --github \
          --report "$REPORTS/bench.html" --report "$REPORTS/bench.json" -- "$PROBLEM"

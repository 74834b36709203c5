# shellcheck shell=bash
# The npm packages that check the protos and the TypeScript, which a build does not need, and the
# running of tests that are written in TypeScript.

web_tools=build/web-tools

install_web_tools() {
  if cmp -s tests/web/package-lock.json "$web_tools/installed.json"; then return; fi
  mkdir -p "$web_tools"
  cp tests/web/package{,-lock}.json "$web_tools"
  (cd "$web_tools" && npm ci --prefer-offline --ignore-scripts --no-audit --no-fund --loglevel=error)
  cp tests/web/package-lock.json "$web_tools/installed.json"
}

# prepare_web_tests TARGET…: installs what tests in a browser need, and builds the targets.
# shellcheck disable=SC2154 # The lists are those of packages.sh.
prepare_web_tests() {
  install_packages "${build_packages[@]}" "${test_packages[@]}" chromium
  install_web_tools
  [[ -e build/build.ninja ]] || cmake --preset test --log-level=warning >/dev/null
  cmake --build build --parallel "$(nproc)" --target "$@" -- --quiet
}

# bundle_tests OUTPUT FILE…: as .mjs files, which find their packages from where they are put.
bundle_tests() {
  build/client-sdk/ts/node_modules/.bin/esbuild "${@:2}" --outdir="$1" --out-extension:.js=.mjs \
    --bundle --format=esm --platform=node --packages=external --tsconfig-raw='{}' \
    --sourcemap=inline --log-level=warning
}

# run_web_tests FOLDER OUTPUT [NAME…]: the folder's tests, or those named.
run_web_tests() {
  local files=("$1"/*.test.ts)
  if (($# > 2)); then mapfile -t files < <(printf "$1/%s.test.ts\n" "${@:3}"); fi
  bundle_tests "$2" "${files[@]}"
  printf '%s\0' "$2"/*.test.mjs |
    xargs -0 -n 1 -P "$(nproc)" node --enable-source-maps --test-reporter=spec
}

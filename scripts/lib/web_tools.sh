# shellcheck shell=bash
# The npm packages that check the protos and the page, and test it. A build needs none of them.

web_tools=build/web-tools

install_web_tools() {
  if cmp -s tests/web/package-lock.json "$web_tools/installed.json"; then return; fi
  mkdir -p "$web_tools"
  cp tests/web/package{,-lock}.json "$web_tools"
  (cd "$web_tools" && npm ci --prefer-offline --ignore-scripts --no-audit --no-fund --loglevel=error)
  cp tests/web/package-lock.json "$web_tools/installed.json"
}

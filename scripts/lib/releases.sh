# shellcheck shell=bash
# The released commits, and the building of them.
# shellcheck disable=SC2034 # The list is for the scripts that source this file.

# Oldest first, each after the number of its folder in tests/formats/.
releases=(
  1:d05a2cde4fcea96641d49988abc7003559c880c9
)
release_cache=${XDG_CACHE_HOME:-$HOME/.cache}/stonecutter/releases

# build_release COMMIT: once, into $release_cache/COMMIT. All that it prints goes to standard error.
build_release() {
  local source=$release_cache/$1
  if [[ ! -e $source/built ]]; then
    echo "Building $1. It must be in this clone's history."
    rm -rf "$source"
    mkdir -p "$source"
    git archive "$1" | tar -x -C "$source"
  fi
  # shellcheck disable=SC2016 # The inner shell expands it.
  (cd "$source" && bash -ec 'source scripts/lib/packages.sh; install_packages "${build_packages[@]}"')
  [[ ! -e $source/built ]] || return 0
  cmake -S "$source" --preset release --log-level=warning >/dev/null
  cmake --build "$source/build" --parallel "$(nproc)" \
    --target stonecutter stonecutter-verify first_run tiny_game -- --quiet
  touch "$source/built"
} >&2

# shellcheck shell=bash
# The Debian 12 packages that the project needs, and the installing of those that are missing.
# shellcheck disable=SC2034 # The lists are for the scripts that source this file.

build_packages=(
  ccache clang-19 cmake lld-19 ninja-build pkg-config
  grpc-proto libboost1.81-dev libcli11-dev libexpected-dev libfmt-dev
  libgrpc++-dev libprotobuf-dev libspdlog-dev libsqlite3-dev libssl-dev libtomlplusplus-dev
  nlohmann-json3-dev prometheus-cpp-dev protobuf-compiler protobuf-compiler-grpc
  libgoogle-perftools-dev libcurl4-openssl-dev libpq-dev libsimdjson-dev libutf8proc-dev
  libabsl-dev tzdata
  libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32 wasi-libc
)
# Node's own package, where it is installed instead of Debian's, brings npm with it.
command -v npm >/dev/null || build_packages+=(nodejs npm)
# llvm-19 puts names to the sanitizers' stack traces.
test_packages=(
  curl jq libbox2d-dev libclang-rt-19-dev libgeos-dev libgmock-dev libgtest-dev llvm-19 node-jose
  nodejs postgresql-15 python3 time
)
cross_packages=(g++-12 g++-aarch64-linux-gnu qemu-user)
# clang-tidy 19 would search the system's headers too, which takes four times as long.
lint_packages=(clang-format-19 clang-tidy-22 git jq shellcheck)

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# Everything it prints goes to standard error.
install_packages() {
  if ! is_debian_12; then
    echo "This is not Debian 12, so nothing is installed. You need the equivalents of: $*"
    if ! command -v ccache clang++-19 cmake ninja | wc -l | grep -qx 4; then
      echo "Install them and run this again, or build with CMake and a compiler of your own."
      return 1
    fi
    return 0
  fi
  local package missing=() sudo=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}"
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
} >&2

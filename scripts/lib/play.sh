# shellcheck shell=bash
# Plays against a server as it is shipped. The caller defines `inside COMMAND...`, which becomes that
# command in the shipped root, as the server's user.

fail() {
  echo "$0: $*" >&2
  exit 1
}

# A Debian 12 root with as little as the slim image has, as a folder or a .tar. Without the hook,
# merging /usr would bring in all of Perl.
make_debian_root() {
  local log
  log=$(mmdebstrap --quiet --variant=minbase --dpkgopt='path-exclude=/usr/share/locale/*' \
    --dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt='path-exclude=/usr/share/info/*' \
    --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-include=/usr/share/doc/*/copyright' \
    --hook-dir=/usr/share/mmdebstrap/hooks/merged-usr bookworm "$1" 2>&1) || fail "$log"
}

# Runs this script again with `--play ARGUMENT...`, where the default ports are free and reach
# nobody, and where no mount or process outlives it.
play_in_private() {
  unshare --net --mount --pid --fork --kill-child "$0" --play "$@"
}

furnish() {
  ip link set lo up
  mount -t proc proc "$1/proc"
  mount --rbind /dev "$1/dev"
}

start_server() {
  inside env STONECUTTER_GENERATOR=off "$@" &
  server=$!
  for _ in {1..100}; do
    (inside stonecutter health &>/dev/null) && return
    sleep 0.1
  done
  fail "the server did not become ready"
}

stop_server() {
  kill "$server"
  wait "$server" || fail "the server stopped with status $?"
}

# The data folder, an address that the server should be on, and the command that serves.
play() {
  local data=$1 host=$2 game board games=(birds shapes) own=()
  shift 2
  if (inside test -e /games/gridlock); then
    games+=(gridlock)
    own=(--game-program /games/gridlock)
  fi
  start_server "$@"
  for game in "${games[@]}"; do
    (inside stonecutter level generate "${own[@]}" --game "$game" --count 3 --max-difficulty 150) |
      inside stonecutter catalogue import - --admin-token-file "$data/admin.token" >/dev/null
  done
  (inside stonecutter bot --server "http://$host:8080" --game birds --players 3 --levels 3) >/dev/null
  (inside stonecutter bot --server "grpc://$host:50051" --game shapes --players 3 --levels 3) >/dev/null
  ((${#own[@]} == 0)) || (inside stonecutter bot "${own[@]}" --players 3 --levels 3) >/dev/null
  echo '{"name": "tokyo", "gameName": "birds", "window": {}, "timeZone": "Asia/Tokyo"}' |
    inside stonecutter playlist create - --admin-token-file "$data/admin.token" >/dev/null ||
    fail "a playlist in Tokyo's time zone cannot be created"
  curl --noproxy '*' -fsS "http://$host:8080/" | grep -i '<!doctype html>' >/dev/null ||
    fail "the web page is missing"
  stop_server
  if (inside stonecutter health &>/dev/null); then fail "a stopped server is called healthy"; fi

  start_server "$@"
  curl --noproxy '*' -fsS "http://$host:8080/.well-known/jwks.json" | inside tee "$data/keys" >/dev/null
  for game in "${games[@]}"; do
    board=$(inside stonecutter board export "$game.all-time" | inside tee "$data/board" >/dev/null &&
      inside stonecutter-verify "$data/board" --keys "$data/keys" "${own[@]}")
    [[ $board == *"3 entries"* ]] || fail "after a restart the board is: $board"
    echo "$board"
  done
  stop_server
}

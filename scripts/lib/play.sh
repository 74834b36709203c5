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

# A daily of three tries, in a zone that only tzdata knows.
playlist_of() {
  cat <<END
{"name": "tokyo", "gameName": "$1", "window": {}, "format": {"tries": 3, "skips": true},
 "repeat": "REPEAT_DAILY", "timeZone": "Asia/Tokyo"}
END
}

# The data folder, an address that the server should be on, the path of gridlock if the server should
# have it or else "", and the command that serves.
play() {
  local data=$1 host=$2 program=$3 game server_url name board games=(birds shapes) own=()
  local admin=(--admin-token-file "$data/admin.token")
  shift 3
  if [[ -n $program ]]; then
    games+=(gridlock)
    own=(--game-program "$program")
  fi
  start_server "$@"
  for game in "${games[@]}"; do
    (inside stonecutter level generate "${own[@]}" --game "$game" --count 3 --max-difficulty 150) |
      inside stonecutter catalogue import - "${admin[@]}" >/dev/null
    playlist_of "$game" | inside stonecutter playlist create - "${admin[@]}" >/dev/null ||
      fail "a playlist of $game cannot be created"
    server_url=http://$host:8080
    [[ $game != shapes ]] || server_url=grpc://$host:50051
    local bot=(stonecutter bot --server "$server_url" "${own[@]}" --game "$game" --players 3 --levels 3)
    (inside "${bot[@]}") >/dev/null
    (inside "${bot[@]}" --playlist tokyo) >/dev/null
  done
  curl --noproxy '*' -fsS "http://$host:8080/" | grep -i '<!doctype html>' >/dev/null ||
    fail "the web page is missing"
  stop_server
  if (inside stonecutter health &>/dev/null); then fail "a stopped server is called healthy"; fi

  start_server "$@"
  curl --noproxy '*' -fsS "http://$host:8080/.well-known/jwks.json" | inside tee "$data/keys" >/dev/null
  for game in "${games[@]}"; do
    for name in "$game.all-time" "$game.playlist.tokyo"; do
      board=$(inside stonecutter board export "$name" | inside tee "$data/board" >/dev/null &&
        inside stonecutter-verify "$data/board" --keys "$data/keys" "${own[@]}")
      [[ $board == *"3 entries"* ]] || fail "after a restart $name is: $board"
      echo "$board"
    done
  done
  stop_server
}

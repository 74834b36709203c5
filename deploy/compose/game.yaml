# The server with a game of your own, from an image such as examples/gridlock/Dockerfile makes:
#   docker compose --file compose.yaml --file game.yaml up --detach
services:
  stonecutter:
    build: !reset null
    image: ${GAME_IMAGE:-gridlock}
    # Collects what a game's wrapper script leaves behind.
    init: true

# Stonecutter's image with Node and this game. Build that image first, as `stonecutter`.
ARG BASE=stonecutter

FROM ${BASE}
USER root
RUN apt-get update && apt-get install -y --no-install-recommends nodejs && \
  rm -rf /var/lib/apt/lists/*
COPY --chmod=755 dist/gridlock /games/
ENV STONECUTTER_GAME_PROGRAM=/games/gridlock
USER 10001:10001

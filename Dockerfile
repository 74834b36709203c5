ARG BASE=debian:12-slim

FROM ${BASE} AS tools
WORKDIR /source
COPY scripts/lib/packages.sh scripts/lib/
RUN bash -c 'source scripts/lib/packages.sh && \
  install_packages "${build_packages[@]}" ca-certificates dpkg-dev file'

FROM tools AS build
COPY . .
RUN --mount=type=cache,target=/root/.cache/ccache \
  cmake --preset release && cmake --build --preset release && cd build && cpack

FROM ${BASE}
LABEL org.opencontainers.image.title="Stonecutter" \
  org.opencontainers.image.description="An authoritative level server for puzzle games" \
  org.opencontainers.image.licenses="MIT"
# The package names the libraries and time zones that it needs, so no second list is kept here. It
# is copied and not mounted, since buildah would reuse this layer after a mounted file had changed.
COPY --from=build /source/build/stonecutter_*.deb /mnt/
RUN groupadd --gid 10001 stonecutter && \
  useradd --uid 10001 --gid 10001 --home-dir /data --shell /usr/sbin/nologin stonecutter && \
  install -d -m 0700 -o stonecutter -g stonecutter /data && \
  apt-get update && apt-get install -y --no-install-recommends /mnt/stonecutter_*.deb && \
  apt-get clean && rm -rf /mnt/* /var/lib/apt/lists/* /etc/stonecutter /var/lib/stonecutter

# From /, the default data folder is the volume, for the server and the operators' commands alike.
WORKDIR /
ENV STONECUTTER_HTTP=[::]:8080 STONECUTTER_GRPC=[::]:50051 SQLITE_TMPDIR=/data
USER 10001:10001
VOLUME /data
EXPOSE 8080 50051
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["stonecutter", "health"]
ENTRYPOINT ["stonecutter"]
CMD ["serve"]

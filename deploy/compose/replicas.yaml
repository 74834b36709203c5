# Turns compose.yaml into two replicas on PostgreSQL, behind a proxy for HTTP and gRPC:
#   ./make-secrets && docker compose --file compose.yaml --file replicas.yaml up --detach
services:
  stonecutter:
    deploy: {replicas: 2}
    environment:
      STONECUTTER_DATABASE_FILE: /run/secrets/database-url
      # Only Compose's own network reaches the replicas, and the proxy overwrites the header.
      STONECUTTER_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      # Long enough for two of the proxy's checks to fail.
      STONECUTTER_DRAIN_DELAY: "5"
    ports: !reset []
    volumes: !reset []
    secrets: [database-url]
    depends_on:
      postgres: {condition: service_healthy}

  proxy:
    image: haproxy:2.8
    ports:
      - 8080:8080
      - 50051:50051
      - 127.0.0.1:8081:8081
    volumes: [./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro]
    ulimits: {nofile: 131072}
    depends_on: [stonecutter]
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: stonecutter
      POSTGRES_PASSWORD_FILE: /run/secrets/postgres-password
    secrets: [postgres-password]
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, since the server that first sets the database up listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, stonecutter]
      interval: 2s
      retries: 30
    restart: unless-stopped

secrets:
  database-url: {file: secrets/database-url}
  postgres-password: {file: secrets/postgres-password}

volumes:
  postgres:

# One server on SQLite, with Prometheus and Grafana:
#   ./make-secrets && docker compose up --detach
name: stonecutter

services:
  stonecutter:
    build: ../..
    image: stonecutter
    environment:
      STONECUTTER_OPS: "[::]:8081"
      STONECUTTER_ADMIN_TOKEN_FILE: /run/secrets/admin-token
      STONECUTTER_LOG_FORMAT: json
    ports:
      - 8080:8080
      - 50051:50051
      - 127.0.0.1:8081:8081
    secrets: [admin-token]
    volumes: [data:/data]
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    ulimits: {nofile: 65536}
    stop_grace_period: 30s
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v2.53.0
    ports: [127.0.0.1:9090:9090]
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ../monitoring/alerts.yaml:/etc/monitoring/alerts.yaml:ro
      - prometheus:/prometheus
    restart: unless-stopped

  grafana:
    image: grafana/grafana:11.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /run/secrets/grafana-password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/monitoring/dashboard.json
    ports: [127.0.0.1:3000:3000]
    secrets: [grafana-password]
    volumes:
      - ./grafana/datasources.yaml:/etc/grafana/provisioning/datasources/stonecutter.yaml:ro
      - ./grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/stonecutter.yaml:ro
      - ../monitoring/dashboard.json:/etc/monitoring/dashboard.json:ro
      - grafana:/var/lib/grafana
    restart: unless-stopped

secrets:
  admin-token: {file: secrets/admin-token}
  grafana-password: {file: secrets/grafana-password}

volumes:
  data:
  grafana:
  prometheus:

image:
  # Build the Dockerfile, push it to your registry and name it here.
  repository: stonecutter
  tag: ""  # The chart's appVersion by default.
  pullPolicy: IfNotPresent
  pullSecrets: []

# More than one needs PostgreSQL: see values-replicas.yaml. Autoscaling, if it is on, overrides this.
replicas: 1

# Each is the name of a Secret that you have made.
secrets:
  # Key `token`. Without it the chart makes one, and keeps it across upgrades.
  adminToken: ""
  # Key `url`: postgresql://user:password@host/database. Without it the data is SQLite on a volume.
  database: ""
  # Keys `tls.crt` and `tls.key`, for every port. A renewal needs no restart.
  tls: ""
  # Key `key`, to stand in for the database's own.
  tokenKey: ""
  signingKey: ""

# Any flag of `stonecutter serve`, such as `trusted-proxy: [10.0.0.0/8]` or
# `game-program: [/games/gridlock]`.
settings:
  log-format: json

# In seconds: serving on after SIGTERM while traffic moves away, and then for calls in flight.
drain:
  delay: 5
  timeout: 10

# For SQLite, which needs a block device and not a network file system.
volume:
  size: 10Gi
  storageClass: ""

service:
  type: ClusterIP
  httpPort: 8080
  grpcPort: 50051
  annotations: {}
  # Local keeps clients' addresses, which rates are counted by. Not used for a ClusterIP.
  externalTrafficPolicy: Local

resources:
  requests: {cpu: 500m, memory: 256Mi}
  limits: {memory: 1Gi}

disruptionBudget:
  enabled: false
  maxUnavailable: 1

autoscaling:
  enabled: false
  minReplicas: 2
  maxReplicas: 8
  targetCpuPercent: 70

# For the Prometheus Operator and Grafana's sidecar.
monitoring:
  serviceMonitor: false
  labels: {}
  tlsConfig: {}  # The ServiceMonitor's, such as its serverName.
  alerts: ""  # --set-file monitoring.alerts=deploy/monitoring/alerts.yaml
  dashboard: ""  # --set-file monitoring.dashboard=deploy/monitoring/dashboard.json

podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}

podAnnotations: {}
nodeSelector: {}
affinity: {}
tolerations: []
# For files that settings name, such as identity-jwks.
extraVolumes: []
extraVolumeMounts: []

# Helm values that turn on every template.
replicas: 3
secrets: {adminToken: admin, database: database, tls: tls, tokenKey: tokens, signingKey: signing}
settings:
  trusted-proxy: [10.0.0.0/8, "fd00::/8"]
  max-connections: 1000000
  game-program: [/games/gridlock]
  rate-limit: off
service: {type: LoadBalancer}
disruptionBudget: {enabled: true}
monitoring:
  serviceMonitor: true
  labels: {release: prometheus}
  tlsConfig: {serverName: game.example}
podAnnotations: {note: one}
extraVolumes: [{name: identity, configMap: {name: identity}}]
extraVolumeMounts: [{name: identity, mountPath: /identity}]

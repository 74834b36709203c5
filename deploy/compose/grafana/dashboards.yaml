apiVersion: 1
providers:
  - {name: Stonecutter, type: file, options: {path: /etc/monitoring}}

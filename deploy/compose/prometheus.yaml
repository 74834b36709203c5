global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [../monitoring/alerts.yaml]

scrape_configs:
  - job_name: stonecutter
    # Compose gives the name one address for each replica.
    dns_sd_configs:
      - {names: [stonecutter], type: A, port: 8081, refresh_interval: 15s}

# For promtool test rules. The server "well" must raise nothing, and "ill" every alert.
rule_files: [../../deploy/monitoring/alerts.yaml]
evaluation_interval: 1m

tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="stonecutter", instance="well"}', values: 1x10 0 1x9}
      - {series: 'up{job="stonecutter", instance="ill"}', values: 1x10 0x10}
      - {series: 'stonecutter_ready{instance="well"}', values: 1x17 0x2}
      - {series: 'stonecutter_ready{instance="ill"}', values: 0x20}
      - {series: 'process_start_time_seconds{job="stonecutter", instance="well"}', values: 1x10 2x9}
      - {series: 'process_start_time_seconds{job="stonecutter", instance="ill"}', values: 1+1x20}
      - {series: 'stonecutter_store_failures_total{instance="well"}', values: 0 3x19}
      - {series: 'stonecutter_store_failures_total{instance="ill"}', values: 0x18 1 1}
      - {series: 'stonecutter_calls_total{instance="well"}', values: 0+1000x20}
      - {series: 'stonecutter_errors_total{instance="well", code="unavailable"}', values: 0+5x20}
      - {series: 'stonecutter_errors_total{instance="well", code="not_found"}', values: 0+500x20}
      - {series: 'stonecutter_calls_total{instance="ill"}', values: 0+1000x20}
      - {series: 'stonecutter_errors_total{instance="ill", code="unavailable"}', values: 0+20x20}
      - series: stonecutter_call_duration_seconds_bucket{instance="well", method="PlayService/SubmitMove", le="0.1"}
        values: 0+1000x20
      - series: stonecutter_call_duration_seconds_bucket{instance="well", method="PlayService/SubmitMove", le="+Inf"}
        values: 0+1000x20
      - series: stonecutter_call_duration_seconds_bucket{instance="ill", method="PlayService/SubmitMove", le="1"}
        values: 0+1000x20
      - series: stonecutter_call_duration_seconds_bucket{instance="ill", method="PlayService/SubmitMove", le="+Inf"}
        values: 0+1000x20
      - {series: 'stonecutter_queue_depth{instance="well"}', values: 0x18 900 900}
      - {series: 'stonecutter_queue_depth{instance="ill"}', values: 900x20}
      - {series: 'stonecutter_stock_levels{instance="well", use="catalogue", band="0"}', values: 9x20}
      - {series: 'stonecutter_stock_levels{instance="well", use="catalogue", band="50"}', values: 0x20}
      - {series: 'stonecutter_stock_levels{instance="ill", use="catalogue", band="0"}', values: 0x20}
      - {series: 'stonecutter_stock_levels{instance="ill", use="reserved", band="0"}', values: 9x20}
      - {series: 'stonecutter_reserve_shortages_total{instance="well"}', values: 0 2x19}
      - {series: 'stonecutter_reserve_shortages_total{instance="ill"}', values: 0x18 1 1}
      - {series: 'stonecutter_game_program_failures_total{instance="well", cause="crash"}', values: 0 2x19}
      - {series: 'stonecutter_game_program_failures_total{instance="ill", cause="crash"}', values: 0x18 1 1}
      - {series: 'stonecutter_flagged_runs_total{instance="well", cause="pace"}', values: 0 2x19}
      - {series: 'stonecutter_flagged_runs_total{instance="ill", cause="results"}', values: 0x18 1 1}
      - {series: 'stonecutter_learner_lag_seconds{instance="well"}', values: 0x15 900x4}
      - {series: 'stonecutter_learner_lag_seconds{instance="ill"}', values: 900x20}
      - {series: 'stonecutter_clock_steps_total{instance="well"}', values: 0 2x19}
      - {series: 'stonecutter_clock_steps_total{instance="ill"}', values: 0x18 1 1}
      - {series: 'stonecutter_connection_limit{instance="well"}', values: 100x20}
      - {series: 'process_open_fds{instance="well"}', values: 70x20}
      - {series: 'stonecutter_connection_limit{instance="ill"}', values: 100x20}
      - {series: 'process_open_fds{instance="ill"}', values: 90x20}
      - {series: 'stonecutter_certificate_expiry_time_seconds{instance="well"}', values: 2000000x20}
      - {series: 'stonecutter_certificate_expiry_time_seconds{instance="without TLS"}', values: 0x20}
      - {series: 'stonecutter_certificate_expiry_time_seconds{instance="ill"}', values: 1000000x20}
      - {series: 'stonecutter_identity_keys_failing{instance="well"}', values: 0x17 1x2}
      - {series: 'stonecutter_identity_keys_failing{instance="ill"}', values: 0x10 1x9}
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{instance="ill", alertname="StonecutterDown"}', value: 1}
          - {labels: '{instance="ill", alertname="StonecutterNotReady"}', value: 1}
          - {labels: '{instance="ill", alertname="StonecutterRestarting"}', value: 1}
          - {labels: '{instance="ill", alertname="StonecutterStoreFailing"}', value: 1}
          - {labels: '{instance="ill", alertname="StonecutterCallsFailing"}', value: 1}
          - {labels: '{instance="ill", alertname="StonecutterMovesSlow"}', value: 1}
          - {labels: '{instance="ill", alertname="StonecutterQueueLong"}', value: 1}
          - {labels: '{instance="ill", alertname="StonecutterCatalogueEmpty"}', value: 1}
          - {labels: '{instance="ill", alertname="StonecutterReserveShort"}', value: 1}
          - {labels: '{instance="ill", alertname="StonecutterGameProgramFailing"}', value: 1}
          - {labels: '{instance="ill", alertname="StonecutterRunsFlagged"}', value: 1}
          - {labels: '{instance="ill", alertname="StonecutterLearnerBehind"}', value: 1}
          - {labels: '{instance="ill", alertname="StonecutterClockStepped"}', value: 1}
          - {labels: '{instance="ill", alertname="StonecutterConnectionsNearLimit"}', value: 1}
          - {labels: '{instance="ill", alertname="StonecutterCertificateExpiring"}', value: 1}
          - {labels: '{instance="ill", alertname="StonecutterIdentityKeysFailing"}', value: 1}

  - name: a server that has left service discovery is down too
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 5m
        exp_samples:
          - {labels: '{alertname="StonecutterDown"}', value: 1}

# For a job named stonecutter. tests/deploy/alerts_test.yaml makes each of them fire.
groups:
  - name: stonecutter
    rules:
      - alert: StonecutterDown
        expr: up{job="stonecutter"} == 0 or absent(up{job="stonecutter"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Prometheus cannot reach a server. Its log says why it stopped.

      - alert: StonecutterNotReady
        expr: stonecutter_ready == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A server is not ready. /readyz says why.

      - alert: StonecutterRestarting
        expr: changes(process_start_time_seconds{job="stonecutter"}[30m]) > 3
        labels: {severity: warning}
        annotations:
          summary: A server keeps restarting. Check its log and its memory limit.

      - alert: StonecutterStoreFailing
        expr: increase(stonecutter_store_failures_total[5m]) > 0
        labels: {severity: critical}
        annotations:
          summary: The database is failing. Check the disk's free space, or PostgreSQL.

      - alert: StonecutterCallsFailing
        expr: |
          sum by (job, instance) (rate(stonecutter_errors_total{code=~"internal|unavailable"}[5m]))
            / sum by (job, instance) (rate(stonecutter_calls_total[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 1% of calls fail by the server's fault. The dashboard has the reasons.

      - alert: StonecutterMovesSlow
        expr: |
          histogram_quantile(0.99,
            rate(stonecutter_call_duration_seconds_bucket{method="PlayService/SubmitMove"}[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: 1% of moves take over 250 ms. Compare the commit time and the processor's load.

      - alert: StonecutterQueueLong
        expr: min_over_time(stonecutter_queue_depth[5m]) > 500
        labels: {severity: warning}
        annotations:
          summary: Work has been waiting for the database for five minutes.

      - alert: StonecutterCatalogueEmpty
        expr: sum by (job, instance, game) (stonecutter_stock_levels{use="catalogue"}) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A game has no level to deal. Import some, or turn the generator on.

      - alert: StonecutterReserveShort
        expr: increase(stonecutter_reserve_shortages_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: A race, a daily challenge or a playlist found too few unseen levels. Import some with --reserve, or raise --race-stock.

      - alert: StonecutterGameProgramFailing
        expr: sum by (job, instance, game) (increase(stonecutter_game_program_failures_total[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A game's program crashed, hung, printed rubbish or did not start. The log says how, and on whose try.

      - alert: StonecutterRunsFlagged
        expr: sum by (job, instance, game) (increase(stonecutter_flagged_runs_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A run looks like a program's. The log and stonecutter player flagged say whose, and why.

      - alert: StonecutterLearnerBehind
        expr: stonecutter_learner_lag_seconds > 600
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Fair play and learned difficulty are over ten minutes behind the moves. After an upgrade this passes by itself.

      - alert: StonecutterClockStepped
        expr: increase(stonecutter_clock_steps_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: The machine's clock jumped, and the log says how far. Check it now, since a new time is trusted after ten minutes.

      - alert: StonecutterConnectionsNearLimit
        expr: process_open_fds / stonecutter_connection_limit > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over 80% of the connections are in use. Raise --max-connections or add a replica.

      - alert: StonecutterCertificateExpiring
        expr: (stonecutter_certificate_expiry_time_seconds > 0) - time() < 14 * 86400
        labels: {severity: warning}
        annotations:
          summary: The certificate in use ends within 14 days. If it was renewed, the log says why it was not taken up.

      - alert: StonecutterIdentityKeysFailing
        expr: stonecutter_identity_keys_failing == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The identity provider's keys cannot be read, so tokens under a new key are refused. The log says why.

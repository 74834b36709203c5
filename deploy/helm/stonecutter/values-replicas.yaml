# Two to eight replicas on PostgreSQL. Make the Secret first:
#   kubectl create secret generic stonecutter-database --from-file url=FILE
secrets:
  database: stonecutter-database
disruptionBudget:
  enabled: true
autoscaling:
  enabled: true

{{- $labels := merge (include "stonecutter.labels" . | fromYaml) .Values.monitoring.labels }}
{{- if .Values.monitoring.serviceMonitor }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "stonecutter.name" . }}
  labels: {{- toYaml $labels | nindent 4 }}
spec:
  # So that the job is the one that the alerts name.
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {{- include "stonecutter.selector" . | nindent 6 }}
      app.kubernetes.io/component: ops
  endpoints:
    - port: ops
      scheme: {{ include "stonecutter.scheme" . }}
      {{- with .Values.monitoring.tlsConfig }}
      tlsConfig: {{ toJson . }}
      {{- end }}
{{- end }}
{{- with .Values.monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "stonecutter.name" $ }}
  labels: {{- toYaml $labels | nindent 4 }}
spec: {{- nindent 2 . }}
{{- end }}
{{- with .Values.monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "stonecutter.name" $ }}-dashboard
  labels: {{- toYaml $labels | nindent 4 }}
    grafana_dashboard: "1"
data:
  stonecutter.json: | {{- nindent 4 . }}
{{- end }}

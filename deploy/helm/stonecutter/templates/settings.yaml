apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "stonecutter.name" . }}
  labels: {{- include "stonecutter.labels" . | nindent 4 }}
data:
  stonecutter.toml: | {{- include "stonecutter.toml" . | nindent 4 }}
{{- if not .Values.secrets.adminToken }}
{{- $existing := lookup "v1" "Secret" .Release.Namespace (include "stonecutter.adminSecret" .) }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "stonecutter.adminSecret" . }}
  labels: {{- include "stonecutter.labels" . | nindent 4 }}
data:
  token: {{ dig "data" "token" (randAlphaNum 48 | b64enc) $existing }}
{{- end }}

{{/* Short enough for the suffixes that a StatefulSet adds. */}}
{{- define "stonecutter.name" -}}
{{- contains .Chart.Name .Release.Name | ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) | trunc 52 | trimSuffix "-" }}
{{- end }}

{{- define "stonecutter.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "stonecutter.labels" -}}
{{ include "stonecutter.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "stonecutter.adminSecret" -}}
{{- .Values.secrets.adminToken | default (printf "%s-admin" (include "stonecutter.name" .)) }}
{{- end }}

{{- define "stonecutter.scheme" -}}
{{- empty .Values.secrets.tls | ternary "http" "https" }}
{{- end }}

{{/* A file and not variables, since the server refuses a misspelt key in a file. */}}
{{- define "stonecutter.toml" -}}
ops = "[::]:8081"
admin-token-file = "/secrets/admin-token"
drain-delay = {{ .Values.drain.delay }}
drain-timeout = {{ .Values.drain.timeout }}
{{- if .Values.secrets.database }}
database-file = "/secrets/database-url"
{{- end }}
{{- if .Values.secrets.tls }}
tls-cert = "/secrets/tls.crt"
tls-key = "/secrets/tls.key"
{{- end }}
{{- if .Values.secrets.tokenKey }}
token-key-file = "/secrets/token-key"
{{- end }}
{{- if .Values.secrets.signingKey }}
signing-key-file = "/secrets/signing-key"
{{- end }}
{{- range $key, $value := .Values.settings }}
{{ $key }} = {{ toJson $value }}
{{- end }}
{{- end }}

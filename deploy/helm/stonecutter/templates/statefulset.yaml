{{- $secrets := .Values.secrets }}
{{- if and (not $secrets.database) (or (gt (int .Values.replicas) 1) .Values.autoscaling.enabled) }}
{{- fail "several replicas need PostgreSQL, since each would have its own SQLite file: set secrets.database" }}
{{- end }}
{{- $scheme := include "stonecutter.scheme" . | upper }}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ include "stonecutter.name" . }}
  labels: {{- include "stonecutter.labels" . | nindent 4 }}
spec:
  serviceName: {{ include "stonecutter.name" . }}-ops
  podManagementPolicy: Parallel
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.replicas }}
  {{- end }}
  selector:
    matchLabels: {{- include "stonecutter.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "stonecutter.labels" . | nindent 8 }}
      annotations:
        checksum/settings: {{ include "stonecutter.toml" . | sha256sum }}
        {{- with .Values.podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      automountServiceAccountToken: false
      # They would be variables that begin with STONECUTTER_, as settings do.
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ add .Values.drain.delay .Values.drain.timeout 15 }}
      securityContext: {{- toYaml .Values.podSecurityContext | nindent 8 }}
      imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      affinity: {{ toJson .Values.affinity }}
      tolerations: {{ toJson .Values.tolerations }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "stonecutter.selector" . | nindent 14 }}
      containers:
        - name: stonecutter
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: [serve, --config, /settings/stonecutter.toml]
          ports:
            - {name: http, containerPort: 8080}
            - {name: grpc, containerPort: 50051}
            - {name: ops, containerPort: 8081}
          # /healthz answers all through a long start, so no startup probe is needed.
          livenessProbe:
            httpGet: {path: /healthz, port: ops, scheme: {{ $scheme }}}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: ops, scheme: {{ $scheme }}}
            periodSeconds: 3
            timeoutSeconds: 3
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext: {{- toYaml .Values.securityContext | nindent 12 }}
          volumeMounts:
            - {name: settings, mountPath: /settings, readOnly: true}
            - {name: secrets, mountPath: /secrets, readOnly: true}
            {{- if not $secrets.database }}
            - {name: data, mountPath: /data}
            {{- end }}
            {{- with .Values.extraVolumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - name: settings
          configMap: {name: {{ include "stonecutter.name" . }}}
        - name: secrets
          projected:
            defaultMode: 0440
            sources:
              - secret: {name: {{ include "stonecutter.adminSecret" . | quote }}, items: [{key: token, path: admin-token}]}
              {{- with $secrets.database }}
              - secret: {name: {{ quote . }}, items: [{key: url, path: database-url}]}
              {{- end }}
              {{- with $secrets.tls }}
              - secret: {name: {{ quote . }}, items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.key}]}
              {{- end }}
              {{- with $secrets.tokenKey }}
              - secret: {name: {{ quote . }}, items: [{key: key, path: token-key}]}
              {{- end }}
              {{- with $secrets.signingKey }}
              - secret: {name: {{ quote . }}, items: [{key: key, path: signing-key}]}
              {{- end }}
        {{- with .Values.extraVolumes }}{{ toYaml . | nindent 8 }}{{ end }}
  {{- if not $secrets.database }}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.volume.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ .Values.volume.size }}}
  {{- end }}

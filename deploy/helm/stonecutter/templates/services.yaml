apiVersion: v1
kind: Service
metadata:
  name: {{ include "stonecutter.name" . }}
  labels: {{- include "stonecutter.labels" . | nindent 4 }}
  annotations: {{ toJson .Values.service.annotations }}
spec:
  type: {{ .Values.service.type }}
  {{- if ne .Values.service.type "ClusterIP" }}
  externalTrafficPolicy: {{ .Values.service.externalTrafficPolicy }}
  {{- end }}
  selector: {{- include "stonecutter.selector" . | nindent 4 }}
  ports:
    - {name: http, port: {{ .Values.service.httpPort }}, targetPort: http}
    - {name: grpc, port: {{ .Values.service.grpcPort }}, targetPort: grpc}
---
# Never outside the cluster. It includes servers that are not ready, whose metrics matter most.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "stonecutter.name" . }}-ops
  labels: {{- include "stonecutter.labels" . | nindent 4 }}
    app.kubernetes.io/component: ops
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "stonecutter.selector" . | nindent 4 }}
  ports:
    - {name: ops, port: 8081, targetPort: ops}

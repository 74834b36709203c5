apiVersion: v2
name: stonecutter
description: An authoritative level server for puzzle games
type: application
version: 1.1.0
appVersion: 1.1.0
kubeVersion: ">=1.23.0-0"

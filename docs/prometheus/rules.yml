# Alerts for Plumbline. They assume that the workers are scraped under the job name "plumbline".
# Every worker reports the whole database, so each rule takes the maximum over them.
groups:
  - name: plumbline
    rules:
      # With no worker nothing is measured and nothing is posted, so only Prometheus can tell.
      - alert: PlumblineSilent
        expr: absent(up{job="plumbline"} == 1)
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: No Plumbline worker answers. Either none runs, or none reaches the database.

      # It takes its severity from the finding.
      - alert: PlumblineFinding
        expr: max by (job, kind, severity) (plumbline_finding) == 1
        for: 1m
        annotations:
          summary: 'The finding {{ $labels.kind }} is open. "plumbline health" says what to do.'

      - alert: PlumblineCheckStale
        expr: >
          max by (job, check) (plumbline_finding_check_age_seconds{check="queues"}) > 300
          or max by (job, check) (plumbline_finding_check_age_seconds) > 3600
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The check of {{ $labels.check }} has stopped finishing, so its findings are out of date.

      - alert: PlumblineComparisonStale
        expr: max by (job) (plumbline_drift_check_age_seconds) > 3600
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The summaries have not been compared with the ledger for an hour.

      - alert: PlumblineGroupLeftPaused
        expr: max by (job, group) (plumbline_group_paused) == 1
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: The consumer group {{ $labels.group }} has been paused for an hour.

      # The finding about dead letters does not repeat when their number grows.
      - alert: PlumblineDeadLettersRising
        expr: max by (job, group) (delta(plumbline_dead_letters[15m])) > 100
        labels:
          severity: critical
        annotations:
          summary: The consumer group {{ $labels.group }} has gained over 100 dead letters in 15 minutes.

      # Choose the number of records that your caps can afford to be late by.
      - alert: PlumblineTopicLag
        expr: >
          max by (job, topic) (plumbline_topic_lag) > 10000
          and max by (job, topic) (plumbline_topic_lag_age_seconds) < 120
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: The Kafka topic {{ $labels.topic }} has been over 10,000 records behind for 15 minutes.

# For "promtool test rules". Each rule fires once for two workers, and stays quiet on a healthy neighbour.
rule_files: [rules.yml]
tests:
  - name: all workers stop answering, and then vanish
    interval: 1m
    input_series:
      - {series: 'up{job="plumbline",instance="a"}', values: 0x10 stale}
      - {series: 'up{job="plumbline",instance="b"}', values: 1x5 0x4 stale}
    alert_rule_test:
      - {eval_time: 7m, alertname: PlumblineSilent, exp_alerts: []}
      - eval_time: 9m
        alertname: PlumblineSilent
        exp_alerts: &silent
          - exp_labels: {severity: critical}
            exp_annotations: {summary: 'No Plumbline worker answers. Either none runs, or none reaches the database.'}
      - {eval_time: 30m, alertname: PlumblineSilent, exp_alerts: *silent}

  - name: a finding appears and clears
    interval: 1m
    input_series:
      - {series: 'plumbline_finding{instance="a",kind="counter_differs",severity="critical"}', values: 1x5 0x5}
      - {series: 'plumbline_finding{instance="b",kind="counter_differs",severity="critical"}', values: 1x5 0x5}
      - {series: 'plumbline_finding{instance="a",kind="backlog",severity="warning"}', values: 0x10}
    alert_rule_test:
      - eval_time: 2m
        alertname: PlumblineFinding
        exp_alerts:
          - exp_labels: {kind: counter_differs, severity: critical}
            exp_annotations: {summary: 'The finding counter_differs is open. "plumbline health" says what to do.'}
      - {eval_time: 7m, alertname: PlumblineFinding, exp_alerts: []}

  - name: checks stop, and a slow one is given longer
    interval: 1m
    input_series:
      - {series: 'plumbline_finding_check_age_seconds{instance="a",check="queues"}', values: 0+60x80}
      - {series: 'plumbline_finding_check_age_seconds{instance="b",check="queues"}', values: 0+60x80}
      - {series: 'plumbline_finding_check_age_seconds{instance="a",check="charges"}', values: 0+60x80}
      - {series: 'plumbline_drift_check_age_seconds{instance="a"}', values: 0+60x80}
      - {series: 'plumbline_drift_check_age_seconds{instance="b"}', values: 0+60x80}
    alert_rule_test:
      - eval_time: 30m
        alertname: PlumblineCheckStale
        exp_alerts:
          - &queues
            exp_labels: {check: queues, severity: warning}
            exp_annotations: {summary: 'The check of queues has stopped finishing, so its findings are out of date.'}
      - eval_time: 70m
        alertname: PlumblineCheckStale
        exp_alerts:
          - *queues
          - exp_labels: {check: charges, severity: warning}
            exp_annotations: {summary: 'The check of charges has stopped finishing, so its findings are out of date.'}
      - {eval_time: 30m, alertname: PlumblineComparisonStale, exp_alerts: []}
      - eval_time: 70m
        alertname: PlumblineComparisonStale
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: The summaries have not been compared with the ledger for an hour.}

  - name: a pause is forgotten
    interval: 1m
    input_series:
      - {series: 'plumbline_group_paused{instance="a",group="mail"}', values: 1x70}
      - {series: 'plumbline_group_paused{instance="b",group="mail"}', values: 1x70}
      - {series: 'plumbline_group_paused{instance="a",group="daily_by_model"}', values: 1x30 0x40}
    alert_rule_test:
      - eval_time: 61m
        alertname: PlumblineGroupLeftPaused
        exp_alerts:
          - exp_labels: {group: mail, severity: warning}
            exp_annotations: {summary: The consumer group mail has been paused for an hour.}

  - name: dead letters pile up, beside many old ones
    interval: 1m
    input_series:
      - {series: 'plumbline_dead_letters{instance="a",group="plumbline_intake"}', values: 0+20x20}
      - {series: 'plumbline_dead_letters{instance="b",group="plumbline_intake"}', values: 0+20x20}
      - {series: 'plumbline_dead_letters{instance="a",group="mail"}', values: 5000x20}
    alert_rule_test:
      - eval_time: 20m
        alertname: PlumblineDeadLettersRising
        exp_alerts:
          - exp_labels: {group: plumbline_intake, severity: critical}
            exp_annotations: {summary: The consumer group plumbline_intake has gained over 100 dead letters in 15 minutes.}

  - name: a topic lags, beside one whose measurement is old
    interval: 1m
    input_series:
      - {series: 'plumbline_topic_lag{instance="a",topic="usage"}', values: 20000x20}
      - {series: 'plumbline_topic_lag{instance="b",topic="usage"}', values: 20000x20}
      - {series: 'plumbline_topic_lag_age_seconds{instance="a",topic="usage"}', values: 3x20}
      - {series: 'plumbline_topic_lag{instance="a",topic="old"}', values: 20000x20}
      - {series: 'plumbline_topic_lag_age_seconds{instance="a",topic="old"}', values: 0+60x20}
    alert_rule_test:
      - {eval_time: 10m, alertname: PlumblineTopicLag, exp_alerts: []}
      - eval_time: 16m
        alertname: PlumblineTopicLag
        exp_alerts:
          - exp_labels: {topic: usage, severity: warning}
            exp_annotations: {summary: 'The Kafka topic usage has been over 10,000 records behind for 15 minutes.'}

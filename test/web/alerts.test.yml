rule_files: [../../prometheus/alerts.yml]
evaluation_interval: 1m

tests:
  - name: a healthy team raises nothing
    interval: 1m
    input_series:
      - { series: 'up{job="a7sus4"}', values: 1+0x5 0 1+0x40 }
      - { series: 'a7sus4_monitor_up{team="a"}', values: 1+0x5 0 1+0x40 }
      - { series: 'a7sus4_store_readable{team="a"}', values: 1+0x40 }
      - { series: 'a7sus4_open_findings{team="a",code="length-under",action="none"}', values: 9+0x40 }
      - { series: 'a7sus4_pending_deliveries{team="a",kind="page"}', values: 3+0x7 0+0x40 }
      - { series: 'a7sus4_verdict_latency_seconds_bucket{team="a",le="200"}', values: 0+1x40 }
      - { series: 'a7sus4_verdict_latency_seconds_bucket{team="a",le="+Inf"}', values: 0+1x40 }
    promql_expr_test:
      - { expr: 'count_over_time(ALERTS{alertstate="firing"}[40m])', eval_time: 40m, exp_samples: [] }

  - name: each kind of trouble raises its alert
    interval: 1m
    input_series:
      - { series: 'up{job="a7sus4"}', values: 0+0x40 }
      - { series: 'a7sus4_monitor_up{team="a"}', values: 0+0x40 }
      - { series: 'a7sus4_store_readable{team="a"}', values: 0+0x40 }
      - { series: 'a7sus4_open_findings{team="a",code="stalled",action="fix-now"}', values: 1+0x40 }
      - { series: 'a7sus4_pending_deliveries{team="a",kind="notification"}', values: 1+0x40 }
      - { series: 'a7sus4_verdict_latency_seconds_bucket{team="a",le="200"}', values: 0+0x40 }
      - { series: 'a7sus4_verdict_latency_seconds_bucket{team="a",le="600"}', values: 0+1x40 }
      - { series: 'a7sus4_verdict_latency_seconds_bucket{team="a",le="+Inf"}', values: 0+1x40 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - { labels: '{alertname="A7sus4Unreachable"}', value: 1 }
          - { labels: '{alertname="A7sus4MonitorDown"}', value: 1 }
          - { labels: '{alertname="A7sus4StoreUnreadable"}', value: 1 }
          - { labels: '{alertname="A7sus4FixNow"}', value: 1 }
          - { labels: '{alertname="A7sus4DeliveriesStuck"}', value: 1 }
          - { labels: '{alertname="A7sus4VerdictsSlow"}', value: 1 }

  - name: a job under another name is noticed
    interval: 1m
    input_series:
      - { series: 'up{job="other"}', values: 1+0x10 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 10m
        exp_samples:
          - { labels: '{alertname="A7sus4NotScraped"}', value: 1 }

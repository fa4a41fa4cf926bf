# Alert rules for A7sus4. They expect the scrape job to be named a7sus4. See docs/guides/monitor.md.
groups:
  - name: a7sus4
    rules:
      - alert: A7sus4Unreachable
        expr: up{job="a7sus4"} == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: The auditor at {{ $labels.instance }} does not answer.
          description: Its process or its machine is down, or its token has changed. The team may be unaudited.

      - alert: A7sus4NotScraped
        expr: absent(up{job="a7sus4"})
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: No auditor is being scraped.
          description: Prometheus has no target in a job named a7sus4, so it cannot tell when one is gone.

      - alert: A7sus4MonitorDown
        expr: a7sus4_monitor_up == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: The monitor of {{ $labels.team }} is not alive.
          description: It has stopped, died or hung. `a7sus4 status` says which.

      - alert: A7sus4StoreUnreadable
        expr: a7sus4_store_readable == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: The record of {{ $labels.team }} cannot be read.
          description: Its findings are not being counted. `a7sus4 doctor` looks for the cause.

      - alert: A7sus4FixNow
        expr: a7sus4_open_findings{action="fix-now"} > 0
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.team }} has {{ $value }} open {{ $labels.code }}.'
          description: The dashboard gives the evidence. This ends when the work is mended or acknowledged.

      - alert: A7sus4DeliveriesStuck
        expr: a7sus4_pending_deliveries > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.team }} has had a {{ $labels.kind }} waiting for 15 minutes.'
          description: A page cannot be written, or a webhook or command keeps failing.

      - alert: A7sus4VerdictsSlow
        expr: histogram_quantile(0.5, rate(a7sus4_verdict_latency_seconds_bucket[30m])) > 200
        for: 15m
        labels:
          severity: info
        annotations:
          summary: Most verdicts of {{ $labels.team }} come later than the default grace explains.
          description: The monitor is short of time, or agents state wrong times in their done records.

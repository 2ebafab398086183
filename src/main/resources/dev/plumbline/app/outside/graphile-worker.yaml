# Graphile Worker 0.16 and later. It deletes a job that has succeeded.
title: Graphile Worker

jobs:
  schema: graphile_worker
  table: jobs
  key: id
  consumer: task_identifier
  topic: queue_name
  attempts: attempts
  error: last_error
  time: created_at
  due: run_at
  # It does not record when a job failed. This is when the job was added, or last rescheduled.
  died_at: updated_at
  running:
    locked_at: not null
  dead:
    attempts: {at_least: max_attempts}
    locked_at: null
  payload:
    table: _private_jobs?
    key: id
    column: payload
  requeue:
    function: reschedule_jobs
    arguments: {run_at: now, attempts: 0}

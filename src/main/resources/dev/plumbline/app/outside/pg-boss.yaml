# pg-boss 10 and later. A cancelled job is listed as discarded.
title: pg-boss

jobs:
  schema: pgboss
  table: job
  key: id
  consumer: name
  retries: retry_count
  error:
    column: output
    field: [message, value.message, value, error]
  payload: data
  time: created_on
  due: start_after
  done_at: completed_on
  died_at: completed_on
  waiting:
    state: [created, retry, active]
  running:
    state: active
  done:
    state: completed
  dead:
    state: failed
  # What its own retry() does. With completed_on left as it is, the job could be archived before it has run.
  requeue:
    set: {state: retry, completed_on: null}
    add: {retry_limit: 1}
    warning: If a queue has a dead letter queue, pg-boss has put a copy of each failed job there, and that copy can run too.

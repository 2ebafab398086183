# LiteLLM's request log beside its daily spend per end user.
title: LiteLLM per end user
currency: USD
# A request with no end user is in the log and, by design, need not be in the summary.
no_account: skip

ledger:
  table: LiteLLM_SpendLogs
  id: request_id
  account: end_user
  time: startTime
  amount: spend
  model: model
  api_key: api_key
  input_tokens: prompt_tokens
  output_tokens: completion_tokens

summaries:
  - table: LiteLLM_DailyEndUserSpend
    account: end_user_id
    day: date
    amount: spend
    input_tokens: prompt_tokens
    output_tokens: completion_tokens
    entries: api_requests?
    # Recent versions log and bill the router's own calls and some retries, but do not count them as requests.
    entries_partial_with: autorouter_savings_spend

accounts:
  table: LiteLLM_EndUserTable?
  id: user_id
  name: alias?

# LiteLLM's request log beside its daily spend per user and model.
title: LiteLLM per user and model
currency: USD

ledger:
  table: LiteLLM_SpendLogs
  id: request_id
  account: user
  time: startTime
  amount: spend
  model: model
  api_key: api_key
  input_tokens: prompt_tokens
  output_tokens: completion_tokens

summaries:
  - table: LiteLLM_DailyUserSpend
    account: user_id
    day: date
    amount: spend
    input_tokens: prompt_tokens
    output_tokens: completion_tokens
    # The first version of this table had no count.
    entries: api_requests?
    # Recent versions log and bill the router's own calls and some retries, but do not count them as requests.
    entries_partial_with: autorouter_savings_spend
  - table: LiteLLM_DailyUserSpend
    account: user_id
    day: date
    model: model
    amount: spend
    input_tokens: prompt_tokens
    output_tokens: completion_tokens
    entries: api_requests?
    entries_partial_with: autorouter_savings_spend

accounts:
  table: LiteLLM_UserTable?
  id: user_id
  name: user_alias?
  email: user_email?

# LiteLLM's request log beside its daily spend per organization.
title: LiteLLM per organization
currency: USD
# A request with no organization is in the log and, by design, need not be in the summary.
no_account: skip

ledger:
  table: LiteLLM_SpendLogs
  id: request_id
  account: organization_id
  time: startTime
  amount: spend
  model: model
  api_key: api_key
  input_tokens: prompt_tokens
  output_tokens: completion_tokens

summaries:
  - table: LiteLLM_DailyOrganizationSpend
    account: organization_id
    day: date
    amount: spend
    input_tokens: prompt_tokens
    output_tokens: completion_tokens
    entries: api_requests?
    # Recent versions log and bill the router's own calls and some retries, but do not count them as requests.
    entries_partial_with: autorouter_savings_spend

accounts:
  table: LiteLLM_OrganizationTable?
  id: organization_id
  name: organization_alias?

# LiteLLM's request log beside its daily spend per user.
title: LiteLLM per user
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

accounts:
  table: LiteLLM_UserTable?
  id: user_id
  name: user_alias?
  email: user_email?

# The running totals that decide who is cut off.
counters:
  - name: key
    table: LiteLLM_VerificationToken?
    id: token
    label: key_alias?
    amount: spend
    log: {account: api_key}
    created: created_at?
    next_reset: budget_reset_at
    period: budget_duration
    budget_id: budget_id?
    budgets:
      table: LiteLLM_BudgetTable?
      id: budget_id
      next_reset: budget_reset_at
      period: budget_duration
  - name: user
    table: LiteLLM_UserTable?
    id: user_id
    label: user_alias?
    amount: spend
    # With a budget for the whole proxy, this row adds up everyone's calls, and no log row names it.
    where: {user_id: {not: litellm-proxy-budget}}
    created: created_at?
    next_reset: budget_reset_at
    period: budget_duration
  - name: team
    table: LiteLLM_TeamTable?
    id: team_id
    label: team_alias?
    amount: spend
    log: {account: team_id}
    created: created_at?
    next_reset: budget_reset_at
    period: budget_duration

# Tables with sums of their own that no built-in mapping compares.
not_checked:
  - LiteLLM_DailyTagSpend
  - LiteLLM_DailyAgentSpend
  - LiteLLM_OrganizationTable
  - LiteLLM_EndUserTable
  - LiteLLM_TeamMembership
  - LiteLLM_TagTable

title: OpenAI cost
provider: OpenAI
recognise: [start_time, amount_value, amount_currency]
period-end: end_time
ignore: [quantity]
map:
  # The organization, so that exports with and without projects meet on one account.
  account: [organization_id, project_id]
  account_name: [organization_name, project_name]
  feature: project_id
  time: start_time
  amount: amount_value
  currency: amount_currency
  model: line_item

title: OpenAI cost
provider: OpenAI
recognise: [start_time, amount_value, amount_currency]
map:
  account: [project_id, organization_id]
  account_name: [project_name, organization_name]
  tenant: organization_name
  time: start_time
  amount: amount_value
  currency: amount_currency
  model: line_item

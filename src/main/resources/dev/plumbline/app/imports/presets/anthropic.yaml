title: Anthropic cost
provider: Anthropic
recognise: [usage_date_utc, token_type, cost_usd]
map:
  time: usage_date_utc
  amount: cost_usd
  feature: [token_type, cost_type]
default:
  currency: USD

title: Azure cost
provider: Azure
recognise: [SubscriptionId, Date, CostInBillingCurrency or MeterCategory]
signs-defined: yes
date-order: mdy
map:
  account: [SubscriptionId, BillingAccountId]
  account_name: [SubscriptionName, BillingAccountName]
  time: Date
  amount: [CostInBillingCurrency, Cost, PreTaxCost]
  currency: [BillingCurrencyCode, BillingCurrency, Currency]
  kind: ChargeType
  model: MeterCategory
# UnitPrice is the price before discounts and per block of units, so Quantity times UnitPrice is not the cost.
ignore: [Quantity, UnitPrice]
word:
  kind:UnusedReservation: usage
  kind:UnusedSavingsPlan: usage
  kind:RoundingAdjustment: adjustment

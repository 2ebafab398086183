title: FOCUS
recognise: [BilledCost, ChargePeriodStart]
signs-defined: yes
period-end: ChargePeriodEnd
map:
  account: [SubAccountId, BillingAccountId]
  account_name: [SubAccountName, BillingAccountName]
  tenant: BillingAccountName
  time: ChargePeriodStart
  kind: ChargeCategory
  amount: BilledCost
  currency: BillingCurrency
  model: ServiceName
  feature: ServiceCategory

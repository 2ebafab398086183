# identity/LineItemId repeats from hour to hour, so it is no id. The names of CUR 2.0 differ only in punctuation.
title: AWS cost and usage
provider: AWS
recognise: [lineItem/UsageAccountId, lineItem/UsageStartDate, lineItem/UnblendedCost]
signs-defined: yes
period-end: lineItem/UsageEndDate
map:
  account: lineItem/UsageAccountId
  account_name: lineItem/UsageAccountName
  time: lineItem/UsageStartDate
  amount: lineItem/UnblendedCost
  currency: lineItem/CurrencyCode
  kind: lineItem/LineItemType
  model: lineItem/ProductCode
default:
  currency: USD
word:
  kind:DiscountedUsage: usage
  kind:SavingsPlanCoveredUsage: usage
  kind:SavingsPlanNegation: usage
  kind:Fee: purchase
  kind:RIFee: purchase
  kind:SavingsPlanRecurringFee: purchase
  kind:SavingsPlanUpfrontFee: purchase
  kind:FlatRateSubscription: purchase
  kind:Discount: adjustment
  kind:BundledDiscount: adjustment
  kind:DistributorDiscount: adjustment
  kind:EdpDiscount: adjustment
  kind:PrivateRateDiscount: adjustment
  kind:RiVolumeDiscount: adjustment
  kind:SppDiscount: adjustment

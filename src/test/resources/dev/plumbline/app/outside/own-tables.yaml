title: Billing
currency: USD

ledger:
  table: LedgerEntries
  authoritative: true
  where: {Type: 0}
  id: Id
  account: CustomerId
  time: OccurredAt
  amount: Amount
  currency: Currency
  model: Model

summaries:
  - table: DailyUsage
    consumer: DailyUsage
    account: CustomerId
    day: Date
    amount: TotalCost
    entries: Requests

accounts: {table: Customers, id: Id, name: Name, email: Email}

outbox:
  table: OutboxMessage
  key: MessageId
  entry: MessageId
  tenant: TenantId
  topic: MessageType
  payload: Body
  time: SentTime

inbox:
  table: InboxState
  key: MessageId
  consumer: ConsumerId
  tenant: TenantId
  time: Received
  deliveries: ReceiveCount
  error: LastError
  done_at: Consumed
  died_at: DeadLetteredAt

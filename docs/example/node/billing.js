import pg from 'pg';

const db = new pg.Client(); // Reads PGHOST, PGDATABASE, PGUSER and PGPASSWORD.
await db.connect();

// Stringify, or pg would send a JavaScript array as a PostgreSQL array.
async function append(entries) {
  const { rows } = await db.query('SELECT plumbline.append_entries($1) AS added', [JSON.stringify(entries)]);
  return rows[0].added;
}

// A customer signs up, and pays 20 dollars. Money for the customer is negative.
await db.query('SELECT plumbline.save_account($1)', [
  { id: 'acme', name: 'Acme Ltd', currency: 'USD', monthly_cap: '50' },
]);
await append({ id: 'payment-1', account: 'acme', currency: 'USD', kind: 'top_up', amount: '-20' });

// Before a call: does its likely cost fit under the cap, and in the wallet?
const { rows: [check] } = await db.query(
  `SELECT coalesce(remaining >= $2, true) AND plumbline.wallet($1) >= $2 AS allowed FROM plumbline.budget($1)`,
  ['acme', '1.00'],
);
console.log('allowed:', check.allowed);

// After it: the charge commits or rolls back with your own writes. Its amount comes from the prices.
const call = {
  id: 'call-1', account: 'acme', currency: 'USD', model: 'large', feature: 'chat', api_key: 'production',
  input_tokens: 100000, input_price: '3', output_tokens: 20000, output_price: '15',
};
await db.query('BEGIN');
console.log('added:', await append(call));
await db.query('COMMIT');

// A retry adds nothing. Other figures under the same id are an error.
console.log('added again:', await append(call));
await append({ ...call, output_tokens: 30000 }).catch((error) => console.log('refused:', error.code));

// Amounts arrive as exact decimal strings.
const { rows: [wallet] } = await db.query('SELECT plumbline.wallet($1) AS balance', ['acme']);
console.log('balance:', wallet.balance);
await db.end();

import pg from 'pg';

const db = new pg.Client();
await db.connect();
const usage = await db.query(
  `SELECT day::text, dimension AS model, entries AS calls, tokens, amount FROM plumbline.daily_by_model
   WHERE account_id = $1 AND day > (now() AT TIME ZONE 'UTC')::date - 30 ORDER BY day, model`,
  ['acme'],
);
const topUps = await db.query(
  `SELECT day::text, -amount AS paid FROM plumbline.ledger_entry
   WHERE account_id = $1 AND kind = 'top_up' ORDER BY used_at`,
  ['acme'],
);
console.log(JSON.stringify({ usage: usage.rows, topUps: topUps.rows }));
await db.end();

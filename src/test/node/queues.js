// Usage: node queues.js graphile-worker|pg-boss fail|work, with the database in the PG* variables.
// "fail" adds ten jobs and lets each die. "work" runs a handler that notes each job in the table ran, until it is ended.
import { Logger, run, runOnce, makeWorkerUtils } from "graphile-worker";
import pg from "pg";
import PgBoss from "pg-boss";

const [queue, mode] = process.argv.slice(2);
const pgPool = new pg.Pool().on("error", console.error).on("connect", (client) => client.on("error", console.error));
const jobs = Array.from({ length: 10 }, (_, i) => ({ receipt: i + 1 }));

async function handle({ receipt }) {
  if (mode === "fail") {
    throw new Error(receipt <= 8 ? `The mail relay refused receipt ${receipt}` : `No template for receipt ${receipt}`);
  }
  await pgPool.query("INSERT INTO ran VALUES ($1)", [receipt]);
}

if (queue === "graphile-worker") {
  const options = { pgPool, taskList: { receipts: handle }, pollInterval: 100, logger: new Logger(() => () => {}) };
  if (mode === "fail") {
    const utils = await makeWorkerUtils(options);
    await utils.migrate();
    for (const job of jobs) await utils.addJob("receipts", job, { maxAttempts: 1 });
    await runOnce(options);
    await untilNone("graphile_worker.jobs WHERE last_error IS NULL OR locked_at IS NOT NULL");
  } else {
    await run(options);
  }
} else {
  const boss = new PgBoss({ db: { executeSql: (text, values) => pgPool.query(text, values) } }).on("error", console.error);
  await boss.start();
  await boss.createQueue("receipts");
  if (mode === "fail") {
    for (const job of jobs) await boss.send("receipts", job, { retryLimit: 0 });
  }
  for (let worker = 0; worker < 5; worker++) {
    await boss.work("receipts", { pollingIntervalSeconds: 0.5 }, ([job]) => handle(job.data));
  }
  if (mode === "fail") await untilNone("pgboss.job WHERE name = 'receipts' AND state <> 'failed'");
}
if (mode === "fail") process.exit(0);

async function untilNone(rows) {
  while ((await pgPool.query(`SELECT FROM ${rows}`)).rowCount > 0) await new Promise((wake) => setTimeout(wake, 50));
}

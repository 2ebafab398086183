import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { setTimeout } from 'node:timers/promises';
import pg from 'pg';

const page = readFileSync('../../any-language.md', 'utf8');
const server = { host: '127.0.0.1', port: process.env.EXAMPLE_PORT, database: 'plumbline' };

function run(file) {
  const env = { PGHOST: server.host, PGPORT: server.port, PGDATABASE: server.database, PGUSER: 'shop', PGPASSWORD: 'shop' };
  return execFileSync(process.execPath, [file], { env, encoding: 'utf8' });
}

test('the page holds the code, letter for letter', () => {
  for (const file of ['billing.js', 'usage.js']) {
    assert.ok(page.includes('```js\n' + readFileSync(file, 'utf8') + '```\n'), file);
  }
});

test('a service login gets the output that the page shows', async () => {
  assert.ok(server.port, 'Run docs/example/check node.');
  const owner = new pg.Client({ ...server, user: 'owner', password: process.env.EXAMPLE_PASSWORD });
  await owner.connect();
  await owner.query(`CREATE ROLE shop LOGIN PASSWORD 'shop' IN ROLE plumbline_service`);
  await owner.end();
  const shown = (file) => page.match(new RegExp(`\\$ node ${file}\\n([^\`]*)`))[1];

  assert.equal(run('billing.js'), shown('billing.js'));

  for (let tries = 0; tries < 100 && run('usage.js').includes('"usage":[]'); tries++) {
    await setTimeout(100);
  }
  const anyDay = (text) => text.replaceAll(/\d{4}-\d\d-\d\d/g, 'DAY');
  assert.equal(anyDay(run('usage.js')), anyDay(shown('usage.js')));
});

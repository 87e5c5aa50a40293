// A stdio server with faults to order: `node stdio-server.mjs FAULT...`. Each process notes its id in `./pids`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { answer, refusal, toolsOfSize } from './answer.mjs';

const faults = process.argv.slice(2);
const has = (fault) => faults.includes(fault);
const valueOf = (fault) => faults.find((word) => word.startsWith(`${fault}=`))?.slice(fault.length + 1);
const send = (message) => message && process.stdout.write(`${JSON.stringify(message)}\n`);

if (has('stubborn')) {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
  process.stdout.on('error', () => {});
  setInterval(() => {}, 1000);
}
appendFileSync('pids', `${process.pid}\n`);

if (has('fork')) {
  const child = spawn(process.execPath, [process.argv[1], 'stubborn', 'hang'], { stdio: ['pipe', 1, 2, 'ipc'] });
  await once(child, 'message');
}
process.send?.('ready');
if (valueOf('log')) writeSync(2, `${valueOf('log')}\n`);
if (valueOf('print')) writeSync(1, valueOf('print'));
if (has('crash')) process.exit(3);
if (has('flood-lines')) void flood(process.stdout, '{\n');
if (has('flood-one-line')) void flood(process.stdout, 'x');
if (has('flood-pings')) void flood(process.stdout, '{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
if (has('flood-stderr')) void flood(process.stderr, 'again and again\n');
while (readFileSync('pids', 'utf8').split('\n').length <= Number(valueOf('wait-for'))) await sleep(20);

let hasDiscovered = false;
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (has('hang')) continue;
  if (request.method === 'server/discover' && has('exit-on-discovery')) process.exit(1);
  if (request.method === 'tools/list' && has('exit-on-tools')) process.exit(4);
  if (request.method === 'tools/list' && has('bad-tools')) send({ jsonrpc: '2.0', id: request.id, result: {} });
  else if (valueOf('reply')) process.stdout.write(`${valueOf('reply')}\n`);
  else if (has('modern')) send(modern(request));
  else if (has('late-and-modern')) send(lateAndModern(request));
  else send(answer(request, valueOf('tools-bytes') && toolsOfSize(Number(valueOf('tools-bytes')))));
}

/** Knows only protocol 2026-07-28, and misses the first request as a slow starter does. */
function lateAndModern({ id, method }) {
  const supported = ['2026-07-28'];
  if (method === 'initialize') return refusal(id, -32022, 'Unsupported protocol version', { supported });
  const wasAsleep = !hasDiscovered;
  hasDiscovered = true;
  const result = { resultType: 'complete', ttlMs: 0, cacheScope: 'private', supportedVersions: supported };
  return wasAsleep ? undefined : { jsonrpc: '2.0', id, result: { ...result, capabilities: {} } };
}

/** Knows only protocol 2026-07-28, and has an odd tool beside a good one. */
function modern({ id, method }) {
  const result =
    method === 'tools/list'
      ? { tools: [{ name: 'odd' }, ...toolsOfSize(1)] }
      : { supportedVersions: ['2026-07-28'], capabilities: { tools: {} } };
  return { jsonrpc: '2.0', id, result: { resultType: 'complete', ttlMs: 0, cacheScope: 'private', ...result } };
}

async function flood(stream, text) {
  const block = text.repeat(65536 / text.length);
  for (;;) await new Promise((resolve) => stream.write(block, () => setImmediate(resolve)));
}

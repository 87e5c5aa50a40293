import { PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, jest, test } from '@jest/globals';
import type { ProcessGroup } from '../processes/process-group.ts';
import { StdioTransport } from './stdio-transport.ts';

const MESSAGE = { jsonrpc: '2.0', method: 'hello' };
const LINE = `${JSON.stringify(MESSAGE)}\r\n`;

async function listening() {
  const stdout = new PassThrough({ objectMode: true });
  const transport = new StdioTransport({ stdout, ended: new Promise(() => {}) } as unknown as ProcessGroup, () => {});
  const heard: unknown[] = [];
  transport.onmessage = (message) => heard.push(message);
  await transport.start();
  await nextTurn();
  return { heard, print: (text: string) => stdout.write(Buffer.from(text)) };
}

test('passes over stray lines, and spends no parsing on most', async () => {
  const { heard, print } = await listening();
  const parse = jest.spyOn(JSON, 'parse');
  print(`${'{\n'.repeat(1000)}sent "jsonrpc" today\n${LINE}`);
  await nextTurn();
  expect(parse).toHaveBeenCalledTimes(2);
  parse.mockRestore();
  expect(heard).toEqual([MESSAGE]);
});

test('lets other work run between the chunks of a flood', async () => {
  const { heard, print } = await listening();
  for (let count = 0; count < 10; count++) print(LINE);
  await nextTurn();
  expect(heard.length).toBeLessThan(10);
  while (heard.length < 10) await nextTurn();
});

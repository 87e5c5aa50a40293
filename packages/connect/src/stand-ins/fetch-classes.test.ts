import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from '@jest/globals';
import * as standIns from './fetch-classes.ts';

describe.each([
  ['the stand-ins', standIns],
  ["Node's own", globalThis as unknown as typeof standIns],
])('%s', (_, { Headers, Response }) => {
  const bytes = Buffer.from('\uFEFF{"é":1}');
  const response = (status = 200) =>
    new Response(Readable.from([bytes.subarray(0, 6), bytes.subarray(6)]), { status, headers: [['X-A', '1']] });

  test('treat header names alike in any case, and copy them', () => {
    const original = new Headers({ Accept: 'a', 'X-B': 'b' });
    const copy = new Headers(original);
    copy.set('ACCEPT', 'c');
    copy.delete('x-b');
    expect([...copy]).toEqual([['accept', 'c']]);
    expect([original.get('accept'), original.has('x-B'), original.get('other')]).toEqual(['a', true, null]);
  });

  test('give the status and headers', () => {
    expect([response(299).ok, response(300).ok, response().headers.get('x-a')]).toEqual([true, false, '1']);
  });

  test('read a body cut within a character, without its byte order mark', async () => {
    expect(await response().json()).toEqual({ é: 1 });
    expect(await text(response().body!)).toBe('{"é":1}');
  });

  test('may have no body', async () => {
    const empty = new Response(null, { status: 204, headers: [] });
    expect([empty.body, await empty.text()]).toEqual([null, '']);
  });
});

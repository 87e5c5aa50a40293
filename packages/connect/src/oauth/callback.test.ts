import { afterEach, expect, test } from '@jest/globals';
import { listenForCallback, requiredPort, type Callback } from './callback.ts';

const open: Callback[] = [];
afterEach(() => open.splice(0).forEach((callback) => callback.close()));

async function listen(ports = {}) {
  const callback = await listenForCallback(ports);
  open.push(callback);
  return { ...callback, port: Number(new URL(callback.redirectUri).port) };
}

test('waits on past requests that lack our state, and quotes none of them', async () => {
  const { port, state, answer } = await listen();
  const get = (path: string) => fetch(`http://127.0.0.1:${port}${path}`);
  for (const path of ['/favicon.ico', '/callback?code=forged', '/callback?code=forged&state=<script>']) {
    const response = await get(path);
    expect([response.status, await response.text()]).toEqual([400, 'mcpctl did not ask for this.\n']);
  }
  expect((await get(`/callback?code=real&state=${state}`)).status).toBe(200);
  expect((await answer).get('code')).toBe('real');
});

test('a busy port is fatal only if it is required', async () => {
  const { port } = await listen();
  expect((await listen({ preferred: port })).port).not.toBe(port);
  const required = requiredPort({ oauth: { callbackPort: port } }, {});
  await expect(listen({ required })).rejects.toThrow(`oauth.callbackPort ${port} (EADDRINUSE)`);
});

test.each([
  [{ callbackPort: 4568 }, '4567', 4568],
  [{}, '4567', 4567],
  [{}, '99999', undefined],
  [{}, 'any', undefined],
])('with %j in the entry and %s in MCP_OAUTH_CALLBACK_PORT, the port is %s', (oauth, variable, port) => {
  expect(requiredPort({ oauth }, { MCP_OAUTH_CALLBACK_PORT: variable })?.port).toBe(port);
});

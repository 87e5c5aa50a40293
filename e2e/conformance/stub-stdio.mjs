// A stdio MCP server for the cases: `node stub.mjs NAME [MODE] [ANYTHING...]`. It logs NAME when it starts.
// Modes: ok, crash, hang, noisy (logs to stdout), no-tools, tools-error, env:VAR, args, cwd (log those too),
// modern (protocol 2026-07-28 only), old (2024-11-05), discover-silent and discover-exit (upset by server/discover).
import { appendFileSync } from 'node:fs';
import { relative } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const [name, mode = 'ok', ...rest] = process.argv.slice(2);
const root = fileURLToPath(new URL('.', import.meta.url));
const portable = (text) => text?.replaceAll(root.slice(0, -1), '{ROOT}');
const detail = mode.startsWith('env:')
  ? `${mode.slice(4)}=${portable(process.env[mode.slice(4)])}`
  : mode === 'args'
    ? portable(JSON.stringify(rest))
    : mode === 'cwd'
      ? relative(root, process.cwd())
      : '';
appendFileSync(`${root}started.log`, `${`${name} ${detail}`.trim()}\n`);
if (mode === 'crash') {
  console.error('stub: crashed on purpose');
  process.exit(3);
}
if (mode === 'noisy') console.log('stub: this line is not JSON');

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined || mode === 'hang') return;
  const reply = (body) => console.log(JSON.stringify({ jsonrpc: '2.0', id, ...body }));
  if (method === 'server/discover' && mode === 'discover-silent') return;
  if (method === 'server/discover' && mode === 'discover-exit') process.exit(1);
  if (mode === 'modern') reply(modernAnswer(method, params));
  else if (method === 'initialize') {
    const capabilities = mode === 'no-tools' ? {} : { tools: {} };
    const protocolVersion = mode === 'old' ? '2024-11-05' : params.protocolVersion;
    reply({ result: { protocolVersion, capabilities, serverInfo: { name, version: '1.0.0' } } });
  } else if (method === 'tools/list' && mode === 'tools-error') {
    reply({ error: { code: -32603, message: 'stub: no tools today' } });
  } else if (method === 'tools/list' && mode !== 'no-tools') {
    reply({ result: { tools: [{ name: 'echo', inputSchema: { type: 'object' } }] } });
  } else reply({ error: { code: -32601, message: 'Method not found' } });
});

function modernAnswer(method, params) {
  const supported = ['2026-07-28'];
  const requested = params?._meta?.['io.modelcontextprotocol/protocolVersion'] ?? params?.protocolVersion;
  if (method === 'initialize' || !supported.includes(requested)) {
    return { error: { code: -32022, message: 'Unsupported protocol version', data: { supported, requested } } };
  }
  const result = {
    'server/discover': { supportedVersions: supported, capabilities: { tools: {} } },
    'tools/list': { tools: [{ name: 'echo', inputSchema: { type: 'object' } }] },
  }[method];
  if (!result) return { error: { code: -32601, message: 'Method not found' } };
  const _meta = { 'io.modelcontextprotocol/serverInfo': { name, version: '1.0.0' } };
  return { result: { resultType: 'complete', ttlMs: 0, cacheScope: 'private', _meta, ...result } };
}

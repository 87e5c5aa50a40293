// The smallest MCP server: it shakes hands over stdio and lists one tool. It ignores its flags.
import { createInterface } from 'node:readline';

const [name] = process.argv.slice(2);

/** @type {Record<string, object>} */
const RESULTS = {
  initialize: { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo: { name, version: '1.0.0' } },
  'tools/list': { tools: [{ name: 'search', inputSchema: { type: 'object' } }] },
};

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method } = JSON.parse(line);
  const answer = RESULTS[method]
    ? { result: RESULTS[method] }
    : { error: { code: -32601, message: 'Method not found' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
});

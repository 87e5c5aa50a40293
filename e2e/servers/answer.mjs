// What a plain MCP server of protocol 2025-11-25 says, whatever the transport.

const TOOL = { name: 'echo', inputSchema: { type: 'object' } };

/** Gives nothing for a notification or a response. */
export function answer({ id, method, params }, tools = [TOOL]) {
  if (id === undefined || method === undefined) return undefined;
  const serverInfo = { name: 'test', version: '1.0.0' };
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo },
    'tools/list': { tools },
  }[method];
  return result ? { jsonrpc: '2.0', id, result } : refusal(id, -32601, 'Method not found');
}

export function refusal(id, code, message, data) {
  return { jsonrpc: '2.0', id, error: { code, message, data } };
}

/** A list of tools that takes this many bytes, and a few more. */
export function toolsOfSize(bytes) {
  return [{ ...TOOL, description: 'x'.repeat(bytes) }];
}

// A model on loopback. It calls EnterWorktree when a prompt asks for that, and otherwise says that it is done.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export const ENTER_WORKTREE = 'enter-the-worktree';
export const DONE = 'model-is-done';

/** Long enough for a server that should not start to show itself. */
const THINKING_MS = 700;

export async function startModel(): Promise<string> {
  const server = createServer((request, response) => {
    void Promise.all([text(request), sleep(THINKING_MS)]).then(
      ([body]) => answer(response, body.includes(ENTER_WORKTREE) && !body.includes('"tool_result"')),
      () => response.destroy(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

function answer(response: ServerResponse, callsTool: boolean): void {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta] = callsTool
    ? [
        { type: 'tool_use', id: 'call', name: 'EnterWorktree', input: {} },
        { type: 'input_json_delta', partial_json: '{"name":"side"}' },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: DONE },
      ];
  const events = {
    message_start: {
      message: { id: crypto.randomUUID(), type: 'message', role: 'assistant', model: 'none', content: [], usage },
    },
    content_block_start: { index: 0, content_block: block },
    content_block_delta: { index: 0, delta },
    content_block_stop: { index: 0 },
    message_delta: { delta: { stop_reason: callsTool ? 'tool_use' : 'end_turn' }, usage },
    message_stop: {},
  };
  const lines = Object.entries(events).map(
    ([type, fields]) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`,
  );
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(lines.join(''));
}

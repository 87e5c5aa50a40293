import { deserializeMessage, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/client';
import { asFailure } from './describe-failure.ts';
import type { Fail } from './failure.ts';

/** Gives nothing for text that is no message. */
export function parseMessage(text: string): JSONRPCMessage | undefined {
  // An exception for each line would make a flood of short lines very slow.
  if (!text.includes('"jsonrpc"')) return undefined;
  try {
    return deserializeMessage(text);
  } catch {
    return undefined;
  }
}

/** Servers log where they should not, so text that is no message is passed over. */
export function receive(text: string, { onmessage }: Transport, fail: Fail): void {
  const message = parseMessage(text);
  if (message) deliver(message, onmessage, fail);
}

/** Hands a message to the client, which throws on some, such as a very deeply nested one. */
export function deliver(message: JSONRPCMessage, onmessage: Transport['onmessage'], fail: Fail): void {
  try {
    onmessage?.(message);
  } catch (error) {
    fail(asFailure(error));
  }
}

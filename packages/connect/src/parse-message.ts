import { deserializeMessage, type JSONRPCMessage } from '@modelcontextprotocol/client';

/** Servers log where they should not, so text that is no message is passed over. */
export function parseMessage(text: string): JSONRPCMessage | undefined {
  // An exception for each line would make a flood of short lines very slow.
  if (!text.includes('"jsonrpc"')) return undefined;
  try {
    return deserializeMessage(text);
  } catch {
    return undefined;
  }
}

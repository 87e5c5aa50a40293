import { serializeMessage, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/client';
import { Failure, type Fail } from '../failure.ts';
import { receive } from '../messages.ts';
import { describeEnding, type ProcessGroup } from '../processes/process-group.ts';
import { lineSplitter } from './line-splitter.ts';

export class ServerExit extends Failure {}

/**
 * Speaks to a process that is already running, and leaves it running. The client's own transport starts each server
 * twice and ends only the first process of its group.
 */
export class StdioTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: Transport['onclose'];
  // By these two the client knows stdio, where silence after `server/discover` means an older server.
  readonly pid: ProcessGroup['pid'];
  readonly stderr: ProcessGroup['stderr'];

  readonly #server: ProcessGroup;
  readonly #fail: Fail;
  readonly #split = lineSplitter();

  constructor(server: ProcessGroup, fail: Fail) {
    this.pid = server.pid;
    this.stderr = server.stderr;
    this.#server = server;
    this.#fail = fail;
  }

  async start(): Promise<void> {
    this.#server.stdout.on('data', this.#receive);
    void this.#server.ended.then((ending) => this.#fail(new ServerExit(`the server ${describeEnding(ending)}`)));
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#server.stdin.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    this.#server.stdout.off('data', this.#receive);
    this.onclose?.();
  }

  readonly #receive = (chunk: Buffer): void => {
    // One chunk a turn, so that a flood holds up neither the timers nor the other servers.
    const stdout = this.#server.stdout.pause();
    setImmediate(() => stdout.resume());
    try {
      for (const line of this.#split(chunk)) receive(line, this, this.#fail);
    } catch (error) {
      this.#fail(error);
    }
  };
}

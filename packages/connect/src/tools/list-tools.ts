import { isString, objectAt } from '@mcpctl/core';
import { specTypeSchemas, type Client, type Transport } from '@modelcontextprotocol/client';
import { asFailure, NOT_MCP } from '../describe-failure.ts';
import { Failure, tooLarge } from '../failure.ts';
import { LONGEST_TIMER_MS, MAX_MESSAGE_BYTES } from '../limits.ts';
import { isTooDeep, shapeProblem, TOO_DEEP } from './tool-shape.ts';

export interface ToolPages {
  /** Absent if there are more pages than were read. */
  readonly toolCount?: number;
  /** Every tool, if all pages were asked for. */
  readonly listed?: readonly ListedTool[];
}

export interface ListedTool {
  readonly definition: unknown;
  /** What the protocol does not allow in it. */
  readonly problem?: string;
}

interface Page {
  readonly tools: readonly unknown[];
  readonly nextCursor?: string;
}

const MAX_TOOLS = 10_000;
const MAX_PAGES = 1000;

export async function listTools(client: Client, transport: Transport, readsAll: boolean): Promise<ToolPages> {
  wrapPages(transport);
  const page = client.getServerCapabilities()?.tools ? await readPage(client) : { tools: [] };
  if (!readsAll) return { toolCount: page.nextCursor ? undefined : page.tools.length };
  const listed = (await readOn(client, page)).map((definition) => ({ definition, problem: shapeProblem(definition) }));
  return { toolCount: listed.length, listed };
}

async function readOn(client: Client, first: Page): Promise<unknown[]> {
  const tools: unknown[] = [];
  const cursors = new Set<string>();
  let bytes = 0;
  for (let page = first; ; page = await readPage(client, page.nextCursor)) {
    if (tools.length + page.tools.length > MAX_TOOLS) throw tooManyTools();
    if (page.tools.some(isTooDeep)) throw new Failure(`a tool ${TOO_DEEP}`);
    bytes += Buffer.byteLength(JSON.stringify(page));
    if (bytes > MAX_MESSAGE_BYTES) throw tooLarge('a list of tools');
    tools.push(...page.tools);
    if (!page.nextCursor) return tools;
    if (cursors.has(page.nextCursor)) throw new Failure('the pages of tools go round in a circle');
    if (cursors.add(page.nextCursor).size >= MAX_PAGES) {
      throw new Failure(`the server lists more than ${MAX_PAGES} pages of tools`);
    }
  }
}

/**
 * In the new protocol the client refuses a whole page for one odd tool, whatever schema it is given. So the page
 * passes through it in a field that it does not check.
 */
function wrapPages(transport: Transport): void {
  const { onmessage } = transport;
  transport.onmessage = (message, extra) => {
    if (!('result' in message)) return onmessage?.(message, extra);
    const { tools, nextCursor, ...rest } = message.result;
    onmessage?.({ ...message, result: { ...rest, tools: [], page: { tools, nextCursor } } }, extra);
  };
}

async function readPage(client: Client, cursor?: string): Promise<Page> {
  const request = { method: 'tools/list', ...(cursor && { params: { cursor } }) };
  const result = await client
    .request(request, specTypeSchemas.Result, { timeout: LONGEST_TIMER_MS })
    .catch((error) => Promise.reject(asFailure(error)));
  const { tools, nextCursor } = objectAt(result, ['page']);
  if (!Array.isArray(tools)) throw new Failure(NOT_MCP);
  if (tools.length > MAX_TOOLS) throw tooManyTools();
  // As in Claude Code, which then takes no tool from any page.
  if (tools.length > 0 && tools.every(shapeProblem)) {
    throw new Failure('no tool on the page is valid', `the first ${shapeProblem(tools[0])}`);
  }
  return { tools, nextCursor: isString(nextCursor) ? nextCursor : undefined };
}

function tooManyTools(): Failure {
  return new Failure(`the server lists more than ${MAX_TOOLS} tools`);
}

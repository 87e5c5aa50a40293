// Tools as `tools --json` records them: the same tools give the same text, in whatever order a server sends them.
import { isObject, isString, objectAt, stringAt, valueAt, withSortedKeys, type JsonObject } from '../json.ts';
import type { Tool } from '../connection/launch-types.ts';

export interface ToolRecord extends Tool {
  /** Empty for a tool that has none. */
  readonly name: string;
  /** Of what a model is given: the name, description and input schema, as JSON. */
  readonly bytes: number;
  readonly estimatedTokens: number;
}

/** By server. */
export type ToolRecords = ReadonlyMap<string, readonly Pick<ToolRecord, 'name' | 'definition'>[]>;

const FORMAT = 1;
const BYTES_PER_TOKEN = 4;

/** Sorted by name. Tools of one name keep their order, since Claude Code takes the first. */
export function recordsOf(tools: readonly Tool[]): ToolRecord[] {
  const records = tools.map(({ definition, dropped }): ToolRecord => {
    const { name, description, inputSchema } = objectAt(definition, []);
    const bytes = new TextEncoder().encode(JSON.stringify({ name, description, inputSchema })).length;
    return {
      name: stringAt(definition, ['name']) ?? '',
      bytes,
      estimatedTokens: Math.ceil(bytes / BYTES_PER_TOKEN),
      dropped,
      definition: withSortedKeys(definition),
    };
  });
  return records.sort((a, b) => compare(a.name, b.name));
}

export function toolsDocument(records: ToolRecords): JsonObject {
  return { format: FORMAT, servers: Object.fromEntries([...records].sort(([a], [b]) => compare(a, b))) };
}

/** Gives nothing if this is not such a document. */
export function recordsIn({ format, servers }: JsonObject): ToolRecords | undefined {
  if (format !== FORMAT || !isObject(servers)) return undefined;
  const records = new Map<string, ToolRecord[]>();
  for (const [server, tools] of Object.entries(servers)) {
    if (!Array.isArray(tools) || !tools.every(isRecord)) return undefined;
    records.set(server, recordsOf(tools));
  }
  return records;
}

function isRecord(value: unknown): value is Tool {
  return isString(valueAt(value, ['name'])) && valueAt(value, ['definition']) !== undefined;
}

/** The same in every locale. */
function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

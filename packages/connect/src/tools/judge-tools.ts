// Which tools Claude Code leaves out of a session. A bundle of its own, since only `tools` needs Ajv.
import {
  isObject,
  isString,
  objectAt,
  replaceKnown,
  stringAt,
  type Launch,
  type Redactions,
  type Tool,
} from '@mcpctl/core';
import { Ajv2020 } from 'ajv/dist/2020.js';
import type { ListedTool } from './list-tools.ts';

const MAX_NAME_LENGTH = 128;
const PARAMETER_NAME = /^[\w.-]{1,64}$/;
const DIALECT = 'https://json-schema.org/draft/2020-12/schema';

let ajv: Ajv2020 | undefined;

export function judgeTools(listed: readonly ListedTool[], server: Pick<Launch, 'name' | 'redactions'>): Tool[] {
  const taken = new Set<string>();
  return listed.map(({ definition, problem }) => {
    const fullName = `mcp__${server.name}__${stringAt(definition, ['name'])}`.replace(/[^\w-]/g, '_');
    const dropped = problem ?? nameProblem(fullName, taken) ?? schemaProblem(definition);
    if (!dropped) taken.add(fullName);
    return { definition: withoutSecrets(definition, server.redactions), dropped };
  });
}

function nameProblem(fullName: string, taken: ReadonlySet<string>): string | undefined {
  if (taken.has(fullName)) return 'has the name of an earlier tool';
  if (fullName.length <= MAX_NAME_LENGTH) return undefined;
  return `has a name of more than ${MAX_NAME_LENGTH} characters, counting mcp__SERVER__`;
}

function schemaProblem(definition: unknown): string | undefined {
  const given = Object.entries(objectAt(definition, ['inputSchema'])).filter(([, value]) => value !== null);
  const schema = Object.fromEntries(given);
  if (!Object.keys(objectAt(schema, ['properties'])).every((name) => PARAMETER_NAME.test(name))) {
    return 'has a parameter whose name is not 1 to 64 letters, digits, "_", "." and "-"';
  }
  // Claude Code lets a schema of another dialect through unchecked.
  if (isString(schema.$schema) && schema.$schema.replace(/#$/, '') !== DIALECT) return undefined;
  ajv ??= new Ajv2020({ logger: false });
  return ajv.validate(DIALECT, schema) ? undefined : 'has an inputSchema that is not valid JSON Schema 2020-12';
}

/** Only a known secret or expanded value is replaced, since a mask elsewhere could hide a rewording. */
function withoutSecrets(value: unknown, redactions: Redactions): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutSecrets(item, redactions));
  if (isObject(value)) {
    return Object.fromEntries(Object.entries(value).map((entry) => withoutSecrets(entry, redactions) as unknown[]));
  }
  return isString(value) ? replaceKnown(value, redactions) : value;
}

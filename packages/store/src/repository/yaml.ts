// Finds `mcpServers` in an agent's YAML.
import { isObject, isString, objectAt, valueAt } from '@mcpctl/core';
import { CORE_SCHEMA, load, Type, YAMLException, type LoadOptions } from 'js-yaml';

/** JSON's types and `<<`. The library's default would also turn an argument such as `2024-01-31` into a date. */
const SCHEMA = CORE_SCHEMA.extend({
  implicit: [new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (text) => text === '<<' })],
});
/** In characters. A few aliases of aliases can stand for gigabytes. */
const LARGEST_VALUE = 1024 * 1024;

interface Found {
  readonly name: string;
  readonly raw: unknown;
  readonly linesBefore: number;
}

interface Flaw {
  readonly cause: string;
  readonly linesBefore: number;
}

/** For each mapping, the line on which each of its keys stands. */
type KeyLines = Map<unknown, Map<unknown, number>>;

export function serversInYaml(source: string): Found[] | Flaw {
  try {
    const lines: KeyLines = new Map();
    const document = load(source, { schema: SCHEMA, listener: notingIn(lines), onWarning: refusingIn(source) });
    const items = [valueAt(document, ['mcpServers'])].flat();
    return asJson(items).flatMap((item, index) =>
      Object.entries(objectAt(item, [])).map(([name, raw]) => ({
        name,
        raw,
        linesBefore: lines.get(items[index])?.get(name) ?? 0,
      })),
    );
  } catch (error) {
    if (!(error instanceof YAMLException)) return { cause: 'refers to itself, or repeats too much', linesBefore: 0 };
    // The library goes on to quote the text, which may hold a secret.
    const reason = /^[a-z ,-]*[a-z]/i.exec(error.reason)?.[0];
    return { cause: `is not valid YAML: ${reason}`, linesBefore: error.mark?.line ?? 0 };
  }
}

/**
 * The library only warns of a line that is indented too little. Another reader may take it for a key, where this one
 * takes it for more of a quoted text. A closing bracket is no key, and formatters put it there.
 */
function refusingIn(source: string): LoadOptions['onWarning'] {
  return (warning) => {
    if (!/[\]}]/.test(source.charAt(warning.mark.position))) throw warning;
  };
}

function notingIn(lines: KeyLines): LoadOptions['listener'] {
  const open: Map<unknown, number>[] = [];
  return (event, { result, line }) => {
    if (event === 'open') return void open.push(new Map());
    const children = open.pop();
    if (isString(result)) open.at(-1)?.set(result, line);
    else if (isObject(result) && children && !lines.has(result)) lines.set(result, children);
  };
}

function asJson<Value>(value: Value): Value {
  let size = 0;
  const measured = (key: string, each: unknown): unknown => {
    size += 1 + key.length + (isString(each) ? each.length : 0);
    if (size > LARGEST_VALUE) throw new RangeError('Too large');
    return each;
  };
  return JSON.parse(JSON.stringify(value, measured)) as Value;
}

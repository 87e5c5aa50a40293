import { isObject, type FileProblem } from '@mcpctl/core';
import { isMap, isNode, isScalar, isSeq, parseDocument, type Document } from 'yaml';

const OPENING = /^\uFEFF?---[^\S\n]*\n/;
const CLOSING = /^---/m;
/** The key itself, and YAML's other ways of spelling it. Most agent files have none, and are spared the parser. */
const MAY_NAME_SERVERS = /mcpServers|\\(?:x[4-7]|u00[4-7]|U000000[4-7]|\r?\n)|!!binary/;
const LONGEST_FRONT_MATTER = 256 * 1024;

interface Parsed {
  readonly servers?: readonly { readonly name: string; readonly raw: unknown; readonly line: number }[];
  readonly problem?: FileProblem;
}

/** The servers that an agent file defines itself. One that is given by name alone is defined, and judged, elsewhere. */
export function serversInFrontMatter(text: string): Parsed {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return {};
  const rest = text.slice(start);
  const yaml = rest.slice(0, CLOSING.exec(rest)?.index);
  if (!MAY_NAME_SERVERS.test(yaml)) return {};
  const lineAt = (offset: number): number => yaml.slice(0, offset).split('\n').length + 1;
  const broken = (cause: string, offset: number): Parsed => ({
    problem: { kind: 'syntax', cause, line: lineAt(offset) },
  });
  if (yaml.length > LONGEST_FRONT_MATTER) return broken('has front matter larger than the limit of 256 KiB', 0);
  // A reader that ends the front matter there would start something other than what we show.
  if (yaml.includes('---')) {
    return broken('has "---" inside its front matter, whose end is then unclear', yaml.indexOf('---'));
  }

  try {
    const document = parseDocument(yaml, { merge: true, logLevel: 'silent' });
    const [error] = document.errors;
    // The library's own message quotes the text, which may hold a secret.
    if (error) {
      return broken(
        `has front matter that is not valid YAML: ${error.code.toLowerCase().replaceAll('_', ' ')}`,
        error.pos[0],
      );
    }
    const settings: unknown = JSON.parse(JSON.stringify(document.toJS() ?? {}));
    const items = isObject(settings) ? [settings.mcpServers].flat() : [];
    const servers = items.flatMap((item, index) =>
      Object.entries(isObject(item) ? item : {}).map(([name, raw]) => ({
        name,
        raw,
        line: lineAt(offsetOf(document, index, name)),
      })),
    );
    return { servers };
  } catch {
    return broken('has front matter that refers to itself, or is nested too deeply', 0);
  }
}

function offsetOf(document: Document, index: number, name: string): number {
  const list = document.get('mcpServers', true);
  const item = isSeq(list) ? list.items[index] : list;
  const key = isMap(item)
    ? item.items.find((pair) => isScalar(pair.key) && String(pair.key.value) === name)?.key
    : item;
  return (isNode(key) ? key.range?.[0] : undefined) ?? 0;
}

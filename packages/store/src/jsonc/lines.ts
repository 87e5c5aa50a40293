import { remembered, type ConfigFile, type Place } from '@mcpctl/core';
import { endOfValue, nextToken, walkObject, type Property } from './skim.ts';

/** What has been looked up in a file so far. An object is skimmed once, when a path first leads into it. */
interface Index {
  readonly objects: Map<number, Map<string, Property>>;
  readonly lineStarts: number[];
}

const indexOf = /* @__PURE__ */ remembered(({ text = '' }: ConfigFile): Index => ({
  objects: new Map(),
  lineStarts: lineStartsIn(text),
}));

/** The line of a key, or of the nearest of its parents that is there. Of duplicates, the last: the one that counts. */
export function lineOf({ file, path, line }: Place): number | undefined {
  if (line !== undefined) return line;
  if (path.length === 0 || file.problem) return file.problem?.line;
  const text = file.text ?? '';
  const index = indexOf(file);
  let found: Property | undefined;
  for (const key of path) {
    const offset = found?.valueOffset ?? nextToken(text, 0);
    const properties = index.objects.get(offset) ?? propertiesAt(text, offset);
    index.objects.set(offset, properties);
    if (!properties.has(key)) break;
    found = properties.get(key);
  }
  return found && countUpTo(index.lineStarts, found.keyOffset);
}

function propertiesAt(text: string, offset: number): Map<string, Property> {
  const properties = new Map<string, Property>();
  if (text[offset] !== '{') return properties;
  walkObject(text, offset, (property) => {
    properties.set(property.key, property);
    return endOfValue(text, property.valueOffset);
  });
  return properties;
}

function lineStartsIn(text: string): number[] {
  // The same length, with a lone CR as a line feed.
  const plain = text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
  const starts = [0];
  for (let end = plain.indexOf('\n'); end >= 0; end = plain.indexOf('\n', end + 1)) starts.push(end + 1);
  return starts;
}

function countUpTo(ascending: readonly number[], limit: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ascending[middle] ?? Infinity) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

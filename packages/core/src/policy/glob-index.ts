/** Keeps a value for each glob, in which `*` is any run of characters. */
export interface GlobIndex<Value> {
  /** The glob's value, which is created at its first use. */
  at(glob: string): Value;
  /** The values of the globs that match any of the texts. */
  matching(texts: readonly string[]): Value[];
}

interface Glob<Value> {
  /** The fixed text around the stars. */
  readonly parts: readonly string[];
  readonly value: Value;
}

/** Globs by the length of their fixed start or end, and then by its text. */
type Shelves<Value> = Map<number, Map<string, Glob<Value>[]>>;

/** A glob is filed under its fixed start or end, whichever is longer. A text is tried only on those that share it. */
export function globIndex<Value>(create: () => Value): GlobIndex<Value> {
  const all = new Map<string, Value>();
  const byStart: Shelves<Value> = new Map();
  const byEnd: Shelves<Value> = new Map();
  return {
    at: (glob) =>
      kept(all, glob, () => {
        const parts = glob.split('*');
        const [start = '', end = ''] = [parts[0], parts.at(-1)];
        const [shelves, key] = start.length >= end.length ? [byStart, start] : [byEnd, end];
        const shelf = kept(shelves, key.length, () => new Map<string, Glob<Value>[]>());
        const value = create();
        kept(shelf, key, () => []).push({ parts, value });
        return value;
      }),
    matching: (texts) => {
      const found = new Set<Value>();
      for (const text of new Set(texts)) {
        const tryEach = (globs: readonly Glob<Value>[] = []): void => {
          for (const { parts, value } of globs) if (matches(parts, text)) found.add(value);
        };
        for (const [length, shelf] of byStart) tryEach(shelf.get(text.slice(0, length)));
        for (const [length, shelf] of byEnd) tryEach(shelf.get(text.slice(-length)));
      }
      return [...found];
    },
  };
}

function kept<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  const value = map.get(key) ?? create();
  map.set(key, value);
  return value;
}

/** Not a regular expression, which many stars would send into backtracking. */
function matches(parts: readonly string[], text: string): boolean {
  const first = parts[0] ?? '';
  const last = parts[parts.length - 1] ?? '';
  if (parts.length === 1) return text === first;
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  let position = first.length;
  for (let index = 1; index < parts.length - 1; index++) {
    const part = parts[index] ?? '';
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.length - last.length >= position;
}

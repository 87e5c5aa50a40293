export type JsonObject = Readonly<Record<string, unknown>>;

/** The keys that lead from the top of a file to a value. */
export type KeyPath = readonly string[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Reads own keys only, so that a name such as `constructor` is as ordinary as any other. */
export function valueAt(root: unknown, path: KeyPath): unknown {
  let value = root;
  for (const key of path) {
    if (!isObject(value) || !Object.hasOwn(value, key)) return undefined;
    value = value[key];
  }
  return value;
}

export function objectAt(root: unknown, path: KeyPath): JsonObject {
  const value = valueAt(root, path);
  return isObject(value) ? value : {};
}

export function arrayAt(root: unknown, path: KeyPath): readonly unknown[] {
  const value = valueAt(root, path);
  return Array.isArray(value) ? value : [];
}

export function stringAt(root: unknown, path: KeyPath): string | undefined {
  const value = valueAt(root, path);
  return isString(value) ? value : undefined;
}

export function isString(value: unknown): value is string {
  return typeof value === 'string';
}

export function mapValues<In, Out>(
  record: Readonly<Record<string, In>>,
  transform: (value: In, key: string) => Out,
): Record<string, Out> {
  const entries = Object.entries(record);
  return entries.length === 0 ? {} : Object.fromEntries(entries.map(([key, value]) => [key, transform(value, key)]));
}

/** Tells whether a value equals one of some items, as JSON. */
export function isAmong(items: readonly unknown[]): (value: unknown) => boolean {
  const texts = new Set(items.map((item) => JSON.stringify(item)));
  return (value) => texts.has(JSON.stringify(value));
}

export function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, withSortedKeys(value[key])]),
  );
}

/** Whether a value has more than `levels` levels of objects and arrays. */
export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels < 1 || Object.values(value).some((inner) => nestsDeeperThan(inner, levels - 1));
}

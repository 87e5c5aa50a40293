import type { Entry } from './entry.ts';
import type { Field, FieldChange } from '../approval/review-types.ts';

/** Everything about an entry that bears on what runs or what is sent. Mask the entry first. */
export function fieldsOf(entry: Entry): Field[] {
  if (entry.type === 'stdio') {
    return [
      { label: 'Command', value: [entry.command, ...entry.args].map(quoteWord).join(' ') },
      ...Object.entries(entry.env).map(([name, value]) => ({ label: 'Env', value: `${name}=${value}` })),
    ];
  }
  const oauth = Object.entries(entry.oauth ?? {}).filter(([, value]) => value !== undefined);
  return [
    { label: 'URL', value: `${entry.url} (${entry.type.toUpperCase()})` },
    ...Object.entries(entry.headers).map(([name, value]) => ({ label: 'Header', value: `${name}: ${value}` })),
    ...(entry.headersHelper === undefined ? [] : [{ label: 'Headers helper', value: entry.headersHelper }]),
    ...oauth.map(([name, value]) => ({ label: 'OAuth', value: `${name} ${String(value)}` })),
  ];
}

/** The fields that only one of two lists has. */
export function fieldChanges(old: readonly Field[], current: readonly Field[]): FieldChange[] {
  return [
    ...without(old, current).map((field) => ({ ...field, change: 'removed' as const })),
    ...without(current, old).map((field) => ({ ...field, change: 'added' as const })),
  ];
}

/** Quotes a word whose ends would otherwise be unclear. */
function quoteWord(word: string): string {
  if (/^[^\s"']+$/.test(word)) return word;
  return word.includes("'") ? `"${word.replace(/["\\]/g, '\\$&')}"` : `'${word}'`;
}

function without(fields: readonly Field[], others: readonly Field[]): Field[] {
  const identity = ({ label, value }: Field): string => `${label}\n${value}`;
  const unwanted = new Set(others.map(identity));
  return fields.filter((field) => !unwanted.has(identity(field)));
}

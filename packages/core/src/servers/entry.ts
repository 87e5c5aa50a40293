import * as v from 'valibot';
import { isObject, type JsonObject } from '../json.ts';

export interface OAuthSettings {
  readonly clientId?: string;
  readonly callbackPort?: number;
  /** Separated by spaces. */
  readonly scopes?: string;
  readonly authServerMetadataUrl?: string;
}

export interface StdioEntry {
  readonly type: 'stdio';
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly timeout?: number;
}

export interface RemoteEntry {
  readonly type: 'http' | 'sse' | 'ws';
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly headersHelper?: string;
  readonly oauth?: OAuthSettings;
  readonly timeout?: number;
}

/** A valid server definition, with its variables not expanded. */
export type Entry = StdioEntry | RemoteEntry;

export type ParsedEntry =
  { readonly entry: Entry; readonly problem?: undefined } | { readonly entry?: undefined; readonly problem: string };

const MAX_REQUEST_TIMEOUT_MS = 300_000;

// The messages are ours because valibot's own quote the value, which may be a secret.
const NOT_WHOLE = 'must be a whole number above 0';
const text = v.string('must be a string');
const nonEmptyText = v.pipe(text, v.nonEmpty('must not be empty'));
const wholeNumber = v.pipe(v.number(NOT_WHOLE), v.safeInteger(NOT_WHOLE), v.minValue(1, NOT_WHOLE));
const trueOrFalse = v.boolean('must be true or false');
const anObject = v.custom<JsonObject>(isObject, 'must be an object');
// Not `v.record`, which skips keys such as `constructor` unchecked.
const textByName = v.pipe(
  anObject,
  v.check(
    (record) => firstNonString(record) === undefined,
    ({ input }) => `has a value for "${firstNonString(input)}" that is not a string`,
  ),
  v.transform((record) => record as Readonly<Record<string, string>>),
);

const common = {
  timeout: v.optional(wholeNumber),
  alwaysLoad: v.optional(trueOrFalse),
};
const stdioSchema = v.object(
  {
    command: nonEmptyText,
    args: v.optional(v.array(text, 'must be an array of strings'), []),
    env: v.optional(textByName, {}),
    ...common,
  },
  'is missing',
);
const socketFields = { url: text, headers: v.optional(textByName, {}), headersHelper: v.optional(text), ...common };
const socketSchema = v.object(socketFields, 'is missing');
const oauthSchema = v.object({
  clientId: v.optional(text),
  callbackPort: v.optional(wholeNumber),
  scopes: v.optional(nonEmptyText),
  authServerMetadataUrl: v.optional(
    v.pipe(
      text,
      v.check((url) => url.startsWith('https://') && URL.canParse(url), 'must be an https URL'),
    ),
  ),
});
const toolSchema = v.object(
  {
    name: text,
    permission_policy: v.optional(
      v.picklist(
        ['always_allow', 'always_ask', 'always_deny'],
        'must be "always_allow", "always_ask" or "always_deny"',
      ),
    ),
  },
  'is missing',
);
const toolPermissions = v.pipe(
  anObject,
  v.check(
    (record) => Object.values(record).every((value) => value === 'allow' || value === 'ask' || value === 'blocked'),
    'must give each tool "allow", "ask" or "blocked"',
  ),
);
const httpSchema = v.object(
  {
    ...socketFields,
    oauth: v.optional(v.pipe(anObject, oauthSchema)),
    request_timeout_ms: v.fallback(v.optional(wholeNumber), undefined),
    // We have no use for these, but Claude Code skips the entry if one is malformed.
    tools: v.optional(v.array(v.pipe(anObject, toolSchema), 'must be an array of objects')),
    toolPermissions: v.optional(toolPermissions),
    discoveryCache: v.optional(trueOrFalse),
  },
  'is missing',
);

export function parseEntry(raw: unknown): ParsedEntry {
  if (!isObject(raw)) return { problem: 'the entry must be an object' };
  const { type } = raw;
  if (type === undefined && raw.command === undefined && raw.url !== undefined) {
    return { problem: '"url" needs a "type" beside it: "http", "sse" or "ws"' };
  }
  switch (type) {
    case undefined:
    case 'stdio':
      return validate(stdioSchema, raw, ({ command, args, env, timeout }) => {
        return { type: 'stdio', command, args, env, timeout };
      });
    case 'ws':
      return validate(socketSchema, raw, ({ url, headers, headersHelper, timeout }) => {
        return { type, url, headers, headersHelper, timeout };
      });
    case 'http':
    case 'streamable-http':
    case 'sse':
      return validate(httpSchema, raw, ({ url, headers, headersHelper, oauth, timeout, request_timeout_ms }) => {
        timeout ??= request_timeout_ms && Math.min(request_timeout_ms, MAX_REQUEST_TIMEOUT_MS);
        return { type: type === 'sse' ? type : 'http', url, headers, headersHelper, oauth, timeout };
      });
    default:
      return { problem: '"type" must be "stdio", "http", "sse" or "ws"' };
  }
}

/** The command with its arguments, or the URL: what makes two entries the same server. */
export function targetOf(entry: Entry): string {
  if (entry.type === 'stdio') return JSON.stringify([entry.command, ...entry.args]);
  return (URL.canParse(entry.url) ? new URL(entry.url).href : entry.url).replace(/\/$/, '');
}

function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  raw: JsonObject,
  toEntry: (fields: v.InferOutput<Schema>) => Entry,
): ParsedEntry {
  const result = v.safeParse(schema, raw, { abortEarly: true });
  if (result.success) return { entry: toEntry(result.output) };
  const [issue] = result.issues;
  return { problem: `"${v.getDotPath(issue)}" ${issue.message}` };
}

function firstNonString(record: JsonObject): string | undefined {
  return Object.keys(record).find((key) => typeof record[key] !== 'string');
}

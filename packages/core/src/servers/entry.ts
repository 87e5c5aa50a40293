import * as v from 'valibot';
import { isObject, type JsonObject } from '../json.ts';
import { httpSchema, socketSchema, stdioSchema } from './entry-schemas.ts';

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

export function parseEntry(raw: unknown): ParsedEntry {
  if (!isObject(raw)) return { problem: 'the entry must be an object' };
  const { type } = raw;
  if (type === undefined && raw.command === undefined && raw.url !== undefined) {
    return { problem: '"url" needs a "type" beside it: "http", "sse" or "ws"' };
  }
  switch (type) {
    case undefined:
    case 'stdio':
      return validate(stdioSchema(), raw, ({ command, args, env, timeout }) => {
        return { type: 'stdio', command, args, env, timeout };
      });
    case 'ws':
      return validate(socketSchema(), raw, ({ url, headers, headersHelper, timeout }) => {
        return { type, url, headers, headersHelper, timeout };
      });
    case 'http':
    case 'streamable-http':
    case 'sse':
      return validate(httpSchema(), raw, ({ url, headers, headersHelper, oauth, timeout, request_timeout_ms }) => {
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

import type { OAuthSettings } from '../servers/entry.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** Text that must not be printed, and what to print in its place. */
export type Redactions = ReadonlyMap<string, string>;

/** A server with its variables expanded: all that is needed to start or contact it. */
export type Launch = StdioLaunch | RemoteLaunch;

export interface StdioLaunch {
  readonly type: 'stdio';
  readonly name: string;
  readonly command: string;
  readonly args: readonly string[];
  /** The whole environment of the process. */
  readonly env: Environment;
  readonly cwd: string;
  readonly redactions: Redactions;
}

export interface RemoteLaunch {
  readonly type: 'http' | 'sse' | 'ws';
  readonly name: string;
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly oauth?: OAuthSettings;
  /** Absent if there is none, or if it may not run in this folder. */
  readonly headersHelper?: HeadersHelper;
  readonly redactions: Redactions;
}

export interface HeadersHelper {
  /** A shell command. */
  readonly command: string;
  readonly cwd: string;
  /** The whole environment of the process. */
  readonly env: Environment;
}

/** What a health check found. `detail` is one line and holds no secret. */
export type Health =
  | ({ readonly state: 'connected' } & ToolList)
  | { readonly state: 'needs-auth' }
  | { readonly state: 'failed' | 'tools-failed'; readonly detail: string };

export interface ToolList {
  /** How many tools the server lists. Absent if it has more pages than were read. */
  readonly toolCount?: number;
  /** Only if they were asked for. */
  readonly tools?: readonly Tool[];
}

export interface Tool {
  /** As the server sent it, whatever its shape, but for the secrets that it was given. */
  readonly definition: unknown;
  /** Why Claude Code would leave it out. */
  readonly dropped?: string;
}

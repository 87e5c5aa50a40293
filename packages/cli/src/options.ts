export interface Option {
  /** A `list` takes every word up to the next flag, and may be repeated. */
  readonly takes: 'nothing' | 'value' | 'list';
  readonly short?: string;
  readonly about: string;
}

export type Options = Readonly<Record<string, Option>>;

export function flag(about: string, short?: string): Option {
  return { takes: 'nothing', about, short };
}

export function value(about: string, short?: string): Option {
  return { takes: 'value', about, short };
}

export const GLOBAL_OPTIONS: Options = {
  settings: value('More settings: a file, or inline JSON'),
  'setting-sources': value('Read only these of user, project and local (comma-separated)'),
  'mcp-config': value('Accepted as by claude; has no effect'),
  'strict-mcp-config': flag('Accepted as by claude; has no effect'),
  help: flag('Show help', 'h'),
};

/** After a command, `-v` is more likely a server's flag that lacks its `--`, and is refused. */
export const BARE_OPTIONS: Options = { ...GLOBAL_OPTIONS, version: flag('Show the version', 'v') };

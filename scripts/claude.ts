// How the scripts call Claude Code.

/** Keeps it from updating itself or calling home. */
export const QUIET_CLAUDE: Readonly<Record<string, string>> = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
  DISABLE_AUTOUPDATER: '1',
};

/** mcpctl's arguments as `claude` takes them: global flags before `mcp`, joined to their values. */
export function asClaudeMcp(args: readonly string[]): string[] {
  const [first = '', value, ...rest] = args;
  if (/^--(?:settings|setting-sources|mcp-config)$/.test(first)) return [`${first}=${value}`, ...asClaudeMcp(rest)];
  return first === '--strict-mcp-config' ? [first, ...asClaudeMcp(args.slice(1))] : ['mcp', ...args];
}

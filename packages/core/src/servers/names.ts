import { HOLD_PREFIX } from '../gate/hold-marks.ts';

const RESERVED = new Set([
  'workspace',
  'claude-in-chrome',
  'computer-use',
  'Claude_Preview',
  'Claude_Browser',
  'hearthbot',
  '__proto__',
]);

export function isPlainName(name: string): boolean {
  return /^[\w-]+$/.test(name);
}

export function reservedNameProblem(name: string): string | undefined {
  if (name.startsWith(HOLD_PREFIX)) return 'mcpctl reserves this name';
  return RESERVED.has(name) ? 'Claude Code reserves this name' : undefined;
}

/** Why a server cannot be added under this name. Files may hold odder names than this lets through. */
export function newNameProblem(name: string): string | undefined {
  return isPlainName(name) ? reservedNameProblem(name) : 'a name may hold only letters a to z, digits, "-" and "_"';
}

export function pluginServerName(plugin: string, server: string): string {
  return `plugin:${plugin}:${server}`;
}

export function isPluginServerName(name: string): boolean {
  return name.startsWith('plugin:');
}

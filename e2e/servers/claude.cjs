// Stands in for `claude`, and prints what it was given and which `.mcp.json` servers it would start. As in Claude Code,
// only the last --settings counts, one bad value voids it, a rejection matches loosely, and -p starts pending servers.
const fs = require('node:fs');

const args = process.argv.slice(2);
const read = (path) => {
  try {
    return JSON.parse(fs.readFileSync(path, 'utf8'));
  } catch {
    return {};
  }
};
const loose = (name) => name.replace(/[^\w-]/g, '_');

let value = '{}';
for (let at = 0; at < args.length && args[at] !== '--'; at++) {
  if (args[at] === '--append-system-prompt') at++;
  else if (args[at] === '--settings') value = args[++at];
  else value = /^--settings=(.*)/s.exec(args[at])?.[1] ?? value;
}
const mode = value.startsWith('{') ? undefined : fs.statSync(value, { throwIfNoEntry: false })?.mode & 0o777;
const settings = value.startsWith('{') ? JSON.parse(value) : read(value);
const layers = [settings.refusedByClaude ? {} : settings, read('.claude/settings.local.json')];
const listed = (key) => layers.flatMap((layer) => layer[key] ?? []);
const rejected = new Set(listed('disabledMcpjsonServers').map(loose));
const denied = new Set(listed('deniedMcpServers').map(({ serverName }) => serverName));
const names = args.includes('--strict-mcp-config') ? [] : Object.keys(read('.mcp.json').mcpServers ?? {});
const started = names.filter((name) => !rejected.has(loose(name)) && !denied.has(name));

if (args[0] === 'agents') console.log(process.env.SESSIONS ?? '[]');
else if (!args.includes('get')) console.log(JSON.stringify({ args, mode, settings, started }));
else if (!settings.allowedMcpServers) {
  const status = started.length > 0 ? '⏸ Pending approval' : '✘ Rejected (see disabledMcpjsonServers in settings)';
  console.log(`  Status: ${status}`);
}

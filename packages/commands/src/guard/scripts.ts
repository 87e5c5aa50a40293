// The two scripts that lead from Claude Code to mcpctl. Each works on without mcpctl, so neither can lock anyone out.
import { dirname } from 'node:path';
import { allowNoServer, shellWord } from '@mcpctl/core';

const HELPER_TIMEOUT_SECONDS = 5;

function header(facts: object): string {
  return `mcpctl-guard ${JSON.stringify(facts)}`;
}

function isThere(command: readonly string[]): string {
  return command.map((word) => `[ -f ${shellWord(word)} ]`).join(' && ');
}

export function launcherScript(command: readonly string[], platform: NodeJS.Platform): string {
  if (platform === 'win32') return windowsLauncher(command);
  return `#!/bin/sh
# ${header({ command })}
# Starts Claude Code through \`mcpctl run\`. \`mcpctl guard uninstall\` removes this file.
if ${isThere(command)}; then exec ${command.map(shellWord).join(' ')} run "$@"; fi

echo "mcpctl is gone, so Claude Code starts unguarded. To stop this notice, delete $0" >&2
is_real() { [ -f "$1" ] && [ -x "$1" ] && ! command -p head -c 99 "$1" | command -p grep -q mcpctl-guard; }
# An editor passes the Claude Code to start as the first argument.
case $1 in /*/claude | /*/claude/versions/*) is_real "$1" && exec "$@" ;; esac
set -f
IFS=:
for folder in $PATH; do
  case $folder in /*) is_real "$folder/claude" && exec "$folder/claude" "$@" ;; esac
done
echo 'There is no other claude on PATH.' >&2
exit 127
`;
}

function windowsLauncher(command: readonly string[]): string {
  const words = command.map((word) => `"${word.replaceAll('%', '%%')}"`);
  return [
    '@echo off',
    'setlocal',
    `rem ${header({ command })}`,
    ...words.map((word) => `if not exist ${word} goto gone`),
    `${words.join(' ')} run %*`,
    'exit /b %errorlevel%',
    ':gone',
    'echo mcpctl is gone, so Claude Code starts unguarded. To stop this notice, delete "%~f0" 1>&2',
    String.raw`for %%p in ("%PATH:;=" "%") do for %%e in (exe cmd) do if exist "%%~p\claude.%%e" if /i not "%%~p\claude.%%e"=="%~f0" if not defined mcpctl_claude set "mcpctl_claude=%%~p\claude.%%e"`,
    'if not defined mcpctl_claude exit /b 127',
    '"%mcpctl_claude%" %*',
    '',
  ].join('\r\n');
}

export function dropInText(helper: string): string {
  return `${JSON.stringify({ policyHelper: { path: helper } }, null, 2)}\n`;
}

/** Claude Code does not start if this fails, and what it prints replaces all other managed settings. */
export function helperScript(
  command: readonly string[],
  uid: number,
  paths: Record<'helper' | 'dropIn', string>,
): string {
  const folder = shellWord(dirname(paths.helper));
  const closed = shellWord(JSON.stringify({ managedSettings: allowNoServer('it failed or took too long') }));
  return `#!/bin/sh
# ${header({ command, uid })}
# Claude Code's policy helper. \`mcpctl guard uninstall\` removes this file and its drop-in.
stand_aside() { echo '{}'; exit 0; }
allow_no_server() { printf '%s\\n' ${closed}; exit 0; }

# An organization's settings come first, and so does a helper of theirs that our drop-in would hide.
others= theirs=
for file in ${folder}/managed-settings.json ${folder}/managed-mcp.json ${folder}/managed-settings.d/*.json; do
  [ -e "$file" ] && [ "$file" != ${shellWord(paths.dropIn)} ] || continue
  others=yes
  named=$(command -p tr -d '\\r\\n\\\\' <"$file" | command -p sed -n 's/.*"policyHelper"[^}]*"path"[[:space:]]*:[[:space:]]*"\\([^"]*\\)".*/\\1/p')
  case $named in ${shellWord(paths.helper)}) ;; /*) theirs=$named ;; esac
done
[ -z "$theirs" ] || exec "$theirs"
[ -z "$others" ] && [ "$(command -p id -u)" = ${uid} ] && ${isThere(command)} || stand_aside

policy=$(
  ${command.map(shellWord).join(' ')} guard policy "$PPID" </dev/null 2>/dev/null &
  mcpctl=$!
  (command -p sleep ${HELPER_TIMEOUT_SECONDS}; kill -9 $mcpctl) >/dev/null 2>&1 &
  timer=$!
  wait $mcpctl 2>/dev/null
  status=$?
  kill $timer 2>/dev/null
  exit $status
) || allow_no_server
case $policy in '{"managedSettings":{'*'}}') printf '%s\\n' "$policy" ;; *) allow_no_server ;; esac
`;
}

/** Takes the helper's path and text, then the drop-in's. The drop-in comes last, and a failure leaves neither behind. */
export const INSTALL_SCRIPT = `set -e
umask 022
trap 'rm -f "$1.new" "$3.new"; [ -e "$3" ] || { rm -f "$1"; rmdir "\${3%/*}" "\${1%/*}"; } 2>/dev/null || :' EXIT
trap 'exit 1' HUP INT TERM
mkdir -p "\${3%/*}"
printf %s "$2" >"$1.new"
chmod 755 "$1.new"
printf %s "$4" >"$3.new"
mv "$1.new" "$1"
mv "$3.new" "$3"`;

/** Takes the helper's path and the drop-in's. The drop-in goes first, as Claude Code does not start without its helper. */
export const UNINSTALL_SCRIPT = `rm -f "$2" && rm -f "$1" && { rmdir "\${2%/*}" "\${1%/*}" 2>/dev/null || :; }`;

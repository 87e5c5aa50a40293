// Commands and scripts that are not there.
import { dirname, resolve } from 'node:path';
import { launchOf, maskEntry, type Decision, type Entry, type Launch, type Server } from '@mcpctl/core';
import { commandExists, pathExists } from '@mcpctl/store';
import { about, inUse } from './about-server.ts';
import type { Finding } from './finding.ts';
import { isUnexpanded } from './unexpanded.ts';

const INTERPRETER =
  /(?:^|[\\/])(?:node|deno|bun|tsx|ts-node|python[\d.]*|uv|ruby|perl|php|(?:ba|z)?sh|java|dotnet)(?:\.exe)?$/;
const SCRIPT = /^(?!-|\w{2,}:).*\.(?:[cm]?[jt]s|py|rb|pl|php|sh|jar|dll)$/;
/** After one of these, a word is code or a module's name, or a path is relative to some other folder. */
const NO_SCRIPT_FOLLOWS = /^(?:-[a-z]?[cemp]|--(?:eval|print|directory|cwd|project)(?:=.*)?)$/;
/** The word after one of these is loaded beside the script, and may be a package. */
const PRELOAD = /^(?:-r|--require|--import|--loader|--with)$/;
const IN_A_HOME_FOLDER = /^(?:[A-Za-z]:)?[\\/](?:Users|home)[\\/]/;

/** A stdio server as it would start, and as it may be shown. */
interface StdioServer {
  readonly server: Server;
  readonly launch: Extract<Launch, { type: 'stdio' }>;
  readonly shown: Extract<Entry, { type: 'stdio' }>;
}

export function missingPrograms(decision: Decision): Finding[] {
  const found = new Map<string, boolean>();
  return inUse(decision).flatMap((server) => {
    const [launch, shown] = [launchOf(server, decision), maskEntry(server.entry, 'listing')];
    if (launch.type !== 'stdio' || shown.type !== 'stdio' || isUnexpanded(launch.command)) return [];
    const lookup = JSON.stringify([launch.command, launch.env.PATH]);
    found.set(lookup, found.get(lookup) ?? commandExists(launch.command, launch.env, launch.cwd));
    if (found.get(lookup)) return missingScript({ server, launch, shown }, decision);
    const [cause, remedy] = whyNotFound({ server, launch, shown }, decision);
    return [about(server, 'command-not-found', `runs "${shown.command}", which ${cause}`, remedy, 'command')];
  });
}

function whyNotFound({ server, launch, shown }: StdioServer, decision: Decision): [cause: string, remedy: string] {
  const { command, cwd } = launch;
  const isPath = /[\\/]/.test(command);
  if (isPath && pathExists(resolve(cwd, command))) {
    return ['is not executable', 'Make it executable with `chmod +x`, or make its interpreter the command.'];
  }
  if (/^[\w.-]+\s|\s-/.test(command)) {
    return ['is not a program', 'No shell splits "command": move its arguments to "args".'];
  }
  if (isPath) return ['does not exist', pathRemedy(command, server, decision)];
  const isPathReplaced = Object.hasOwn(shown.env, 'PATH') && commandExists(command, decision.env, cwd);
  return [
    'is not an executable on PATH',
    isPathReplaced ? 'The PATH in its "env" replaces yours. Add ${PATH} to it.' : 'Install it, or give its full path.',
  ];
}

function missingScript({ server, launch: { command, args, cwd }, shown }: StdioServer, decision: Decision): Finding[] {
  const index = INTERPRETER.test(command) ? scriptIndex(args) : -1;
  const script = args[index];
  if (script === undefined || isUnexpanded(script) || pathExists(resolve(cwd, script))) return [];
  const says = `runs the script "${shown.args[index]}", which does not exist`;
  return [about(server, 'script-not-found', says, pathRemedy(script, server, decision), 'args')];
}

/** The script is the first operand, not counting `run` and what may be a flag's value. */
function scriptIndex(args: readonly string[]): number {
  for (const [index, word] of args.entries()) {
    const previous = args[index - 1] ?? '';
    if (NO_SCRIPT_FOLLOWS.test(word)) break;
    if (SCRIPT.test(word) && !PRELOAD.test(previous)) return index;
    if (!/^(?:-|(?:run|python[\d.]*)$)/.test(word) && !previous.startsWith('-')) break;
  }
  return -1;
}

function pathRemedy(path: string, server: Server, { snapshot }: Decision): string {
  const { cwd, home, checkout = cwd } = snapshot.folders;
  if (IN_A_HOME_FOLDER.test(path) && !path.startsWith(home)) {
    return "The path seems to be from someone else's machine. Start it from ${HOME} or the project's folder.";
  }
  const folders = server.file.kind === 'mcp' ? [dirname(server.file.path), checkout] : [checkout];
  const folder = folders.find((each) => pathExists(resolve(each, path)));
  if (folder === undefined) return 'Build or install it, or correct the path.';
  return `The path is taken from the working folder, and exists only from ${folder}. Start Claude Code there.`;
}

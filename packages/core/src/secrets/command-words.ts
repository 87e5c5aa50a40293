// Tells which words of a command are code, or name it. No mask may hide those.
import { spansOf, type Span } from './span.ts';

/**
 * - `program`: the package or script that a launcher runs.
 * - `maybe-program`: the program, if the flag before an earlier word took that word as its value.
 * - `shell`, `script`: text that a shell or another interpreter runs.
 */
export type Role = 'data' | 'program' | 'maybe-program' | 'shell' | 'script';

/** These pass over flags that they do not know, so any word after a flag may be the package. */
const PACKAGE_RUNNERS = 'npx|pnpx|bunx|npm|pnpm|yarn|bun';
const INTERPRETERS = String.raw`node|deno|tsx|python[\d.]{0,5}|ruby|perl|php`;
const SHELLS = '(?:ba|da|z|k|a|fi|c|tc)?sh';
/** These hand all their operands to a shell. */
const SHELL_CALLERS = 'ssh|wsl|cmd|pwsh|powershell';
const OTHERS = 'uvx?|pipx|eval|exec|execSync|source|require|system';
const LAUNCHER = new RegExp(
  String.raw`(?:^|[\\/])(?:(${PACKAGE_RUNNERS})|(${INTERPRETERS})|(${SHELLS})|(${SHELL_CALLERS})|${OTHERS})(?:\.exe|\.cmd)?$`,
);

const SUBCOMMAND = /(?:^|[\\/])(?:uv|tool|pipx|p?npm|yarn|bun|deno) (?:run|exec|dlx|x|tool)$/;
const SWITCH = /^(?:-[yq]|--(?:yes|quiet|silent|bun|offline|prefer-\w+|no-[\w-]+)|--|-.*=.*)$/s;
const SHELL_FLAG = /^(?:-[a-z]{0,3}c|\/c|-S|--(?:call|command|cmd|exec|run|shell|stdio))(?:=|$)/;
const SCRIPT_FLAG = /^(?:-[cepr]|--eval|--print|eval)(?:=|$)/;
const SUBSTITUTION =
  /\$\([\w./~-]{1,64}[ )]|`[\w./~-]{1,64}[ `]| (?:&&|\|\|?) |\|(?:ba|z)?sh\b|; ?[\w./-]{1,64} (?:[-/~.$]|http)/;

/** The role of each word of a command, the first being the command itself. */
export function rolesOf(words: readonly string[]): Role[] {
  // A lenient launcher is one of the `PACKAGE_RUNNERS`.
  let launcher: 'lenient' | 'strict' | undefined;
  let interpreter: Role | undefined;
  let rest: Role | undefined;
  let mayHaveSeenProgram = false;
  return words.map((word, index): Role => {
    const previous = words[index - 1] ?? '';
    const hasFlag = (flag: RegExp): boolean => flag.test(word.includes('=') && word.startsWith('-') ? word : previous);
    const isOperand = !word.startsWith('-');
    if (interpreter && hasFlag(interpreter === 'shell' ? SHELL_FLAG : SCRIPT_FLAG)) rest ??= interpreter;
    let role: Role = index === 0 ? 'program' : 'data';
    if (launcher && isOperand && !SUBCOMMAND.test(`${previous} ${word}`)) {
      const mayBeValue = previous.startsWith('-') && !SWITCH.test(previous);
      if (launcher === 'lenient' || !mayBeValue) role = mayHaveSeenProgram ? 'maybe-program' : 'program';
      mayHaveSeenProgram = mayBeValue;
      if (!mayBeValue || launcher === 'strict') [launcher, interpreter] = [undefined, undefined];
    }
    const isCommandLine = /\s/.test(word) && ((index === 0 && /\s-|=/.test(word)) || hasFlag(SHELL_FLAG));
    if (rest !== undefined && (role === 'data' || /[\s;(]/.test(word))) role = rest;
    else if (isCommandLine || looksLikeCode(word)) role = 'shell';

    const [name, runner, language, shell, caller] = (isOperand && LAUNCHER.exec(word)) || [];
    if (name !== undefined) {
      launcher = runner ? 'lenient' : caller ? undefined : 'strict';
      interpreter = shell ? 'shell' : language || runner === 'bun' ? 'script' : undefined;
      if (caller) rest = 'shell';
      mayHaveSeenProgram = false;
    }
    return role;
  });
}

export function isCode(role: Role | undefined): role is 'shell' | 'script' {
  return role === 'shell' || role === 'script';
}

/** For a value that no known program would run, but that is plainly a command. */
export function looksLikeCode(value: string): boolean {
  return SUBSTITUTION.test(value);
}

/** The words of some code that name what it runs, and whether each is a launcher's operand or the command itself. */
export function programsIn(code: string): (Span & { readonly isOperand: boolean })[] {
  return spansOf(code.replaceAll('$(', ' ;'), /([^;&|`\n]+)/dg).flatMap(({ start, value }) => {
    const all = spansOf(value, /([^\s"'()]+)/dg, undefined, start);
    const first = all.findIndex((word) => !/^\w+=/.test(word.value));
    const words = first < 0 ? [] : all.slice(first);
    const roles = rolesOf(words.map((word) => word.value));
    const isProgram = (index: number): boolean =>
      roles[index] === 'shell'
        ? SHELL_FLAG.test(words[index - 1]?.value ?? '')
        : roles[index] !== 'data' && roles[index] !== 'script';
    return words.flatMap((word, index) => (isProgram(index) ? [{ ...word, isOperand: index > 0 }] : []));
  });
}

/** The variables whose values some code would run, as in `eval "$SETUP"` or `npx $TOOL`. */
export function variablesRunBy(code: string): string[] {
  if (!/\$|env\./.test(code)) return [];
  return programsIn(code).flatMap(({ value }) => /^(?:\$\{?|process\.env\.)(\w+)/.exec(value)?.[1] ?? []);
}

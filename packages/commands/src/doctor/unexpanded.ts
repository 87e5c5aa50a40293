// Text that a shell or another client would expand, and that Claude Code passes on as it is.
import { isCode, rolesOf, SCOPES, textsOf, type Decision, type Entry } from '@mcpctl/core';
import { about, asNote, inUse } from './about-server.ts';
import type { Finding } from './finding.ts';

interface Syntax {
  /** The first group, if there is one, is the variable's name. */
  readonly pattern: RegExp;
  /** Never the text itself, which may be part of a secret. */
  readonly called: string;
  readonly remedy: string;
}

const HOME: Syntax = { pattern: /^(?:--?[\w-]+=)?~(?:$|[/\\])/, called: '"~"', remedy: 'Write ${HOME} in its place.' };
const USE_BRACES = 'Write the variable as ${NAME}.';
const SYNTAXES: readonly Syntax[] = [
  { pattern: /\{env[:.](\w{1,128})\}/, called: '${env:NAME}', remedy: USE_BRACES },
  {
    pattern: /\$\{(?:input|config|command):|\$\{\{/,
    called: "another program's placeholder",
    remedy: 'Put the value in a variable, and refer to that as ${NAME}.',
  },
  {
    pattern: /\$\{\w{1,128}:-[^{}]{0,512}\$\{/,
    called: 'a variable within a default',
    remedy: 'A default is plain text up to the first "}". Set the outer variable, or write the default out.',
  },
  {
    pattern: /\$\{(\w{1,128})(?:[-=?+]|:[=?+])/,
    called: "a shell's form of default",
    remedy: 'Write it as ${NAME:-default}.',
  },
  { pattern: /(?<![^\s=:/])\$([A-Z][A-Z\d_]{2,127})(?![^\s:/&@])/, called: '$NAME without braces', remedy: USE_BRACES },
  { pattern: /(?<![^\s=;])%([A-Z][A-Z_]{2,127})%/, called: '%NAME%', remedy: USE_BRACES },
  HOME,
];

export function unexpandedText(decision: Decision): Finding[] {
  return inUse(decision).flatMap((server) => {
    const { entry, scope } = server;
    if (SCOPES[scope].isPlugin) return [];
    const findings = plainTextsOf(entry).flatMap(({ text, field }): Finding[] => {
      const isGivenToServer = (name?: string): boolean =>
        field === 'args' && entry.type === 'stdio' && name !== undefined && Object.hasOwn(entry.env, name);
      const syntax = SYNTAXES.find(({ pattern }) => pattern.test(text) && !isGivenToServer(pattern.exec(text)?.[1]));
      if (!syntax) return [];
      const says = `has ${syntax.called} in ${field}, which Claude Code does not expand`;
      const finding = about(server, 'unexpanded-text', says, syntax.remedy, field);
      // Many programs expand a `~` in their own variables.
      return [syntax === HOME && field.startsWith('env.') ? asNote(finding) : finding];
    });
    return [...new Map(findings.map((finding) => [finding.message, finding])).values()];
  });
}

/** Whether a word would not reach the system as its author meant, for a reason that another check gives. */
export function isUnexpanded(word: string): boolean {
  return word.includes('${') || SYNTAXES.some(({ pattern }) => pattern.test(word));
}

/** The texts that no shell or interpreter will read. */
function plainTextsOf(entry: Entry): ReturnType<typeof textsOf> {
  // The command and its arguments come first among the texts.
  const roles = entry.type === 'stdio' ? rolesOf([entry.command, ...entry.args]) : [];
  return textsOf(entry).filter((_, index) => !isCode(roles[index]));
}

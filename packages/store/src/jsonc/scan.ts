// One pass over text that `JSON.parse` refused, to find out why.
import type { FileProblem } from '@mcpctl/core';
import { printParseErrorCode, visit, type ParseErrorCode } from 'jsonc-parser';
import { MAX_DEPTH, TOO_DEEP } from './depth.ts';

interface Stretch {
  readonly offset: number;
  readonly length: number;
  readonly line: number;
}

export interface Scan {
  readonly comments: readonly Stretch[];
  readonly trailingCommas: readonly Stretch[];
  readonly problem?: FileProblem;
}

export function scan(text: string): Scan {
  const comments: Stretch[] = [];
  const trailingCommas: Stretch[] = [];
  let problem: FileProblem | undefined;
  let lastComma: Stretch | undefined;
  let depth = 0;

  // The visitor has no other way to stop early.
  const stop = (found: FileProblem): never => {
    problem = found;
    throw found;
  };
  const onValue = (): void => {
    lastComma = undefined;
  };
  const onOpen = (_offset: number, _length: number, line: number): void => {
    onValue();
    if (++depth > MAX_DEPTH) stop({ ...TOO_DEEP, line: line + 1 });
  };
  const onClose = (): void => {
    if (lastComma) trailingCommas.push(lastComma);
    onValue();
    depth--;
  };
  try {
    visit(
      text,
      {
        onObjectBegin: onOpen,
        onArrayBegin: onOpen,
        onObjectEnd: onClose,
        onArrayEnd: onClose,
        onLiteralValue: onValue,
        onSeparator: (character, offset, length, line) => {
          lastComma = character === ',' ? { offset, length, line: line + 1 } : undefined;
        },
        onComment: (offset, length, line) => void comments.push({ offset, length, line: line + 1 }),
        onError: (code, _offset, _length, line) =>
          stop({ kind: 'syntax', cause: `is not valid JSON: ${inWords(code)}`, line: line + 1 }),
      },
      { allowTrailingComma: true, allowEmptyContent: true },
    );
  } catch (error) {
    if (error !== problem) throw error;
  }
  return { comments, trailingCommas, problem };
}

/** `CloseBraceExpected` gives "close brace expected". The text itself is never quoted, as it may hold a secret. */
function inWords(code: ParseErrorCode): string {
  return printParseErrorCode(code)
    .replace(/\B(?=[A-Z])/g, ' ')
    .toLowerCase();
}

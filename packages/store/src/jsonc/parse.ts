import { isObject, type ConfigFile, type FileKind, type FileProblem } from '@mcpctl/core';
import { FILE_RULES } from '../files/file-kinds.ts';
import { isDeeperThan, MAX_DEPTH, TOO_DEEP } from './depth.ts';
import { scan } from './scan.ts';
import { splice } from './splice.ts';

const BYTE_ORDER_MARK = '\uFEFF';

type Parsed = Pick<ConfigFile, 'problem' | 'notStrict'> & { readonly value?: unknown };

export function splitByteOrderMark(text: string): [mark: string, rest: string] {
  return text.startsWith(BYTE_ORDER_MARK) ? [BYTE_ORDER_MARK, text.slice(1)] : ['', text];
}

/** Never throws: what is wrong with the text becomes the file's `problem`. */
export function parseFile(kind: FileKind, path: string, text: string): ConfigFile {
  const { value, problem = problemOf(value), notStrict } = parse(splitByteOrderMark(text)[1], kind);
  if (problem || !isObject(value)) return { kind, path, exists: true, text, value: {}, problem };
  return { kind, path, exists: true, text, value, notStrict };
}

function parse(text: string, kind: FileKind): Parsed {
  if (isDeeperThan(text, MAX_DEPTH)) return { problem: scan(text).problem ?? TOO_DEEP };
  try {
    return { value: parseStrictly(text) };
  } catch {
    return parseWithComments(text, kind);
  }
}

function parseStrictly(text: string): unknown {
  return text.trim() === '' ? {} : JSON.parse(text);
}

function parseWithComments(text: string, kind: FileKind): Parsed {
  const { comments, trailingCommas, problem } = scan(text);
  const first = comments[0] ?? trailingCommas[0];
  if (problem || !first) return { problem: problem ?? { kind: 'syntax', cause: 'is not valid JSON' } };
  const notStrict = { what: comments.length > 0 ? 'comment' : 'trailing comma', line: first.line } as const;
  if (!FILE_RULES[kind].isJsonc) {
    return { problem: { kind: 'syntax', cause: `is not valid JSON: it has a ${notStrict.what}`, line: first.line } };
  }
  return { ...parse(splice(text, [...comments, ...trailingCommas]), kind), notStrict };
}

function problemOf(value: unknown): FileProblem | undefined {
  return isObject(value) ? undefined : { kind: 'shape', cause: 'does not hold a JSON object', line: 1 };
}

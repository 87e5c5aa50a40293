// The one editor. It changes the bytes that it must and no others, and checks its result before anything is written.
import {
  applyChanges,
  nestsDeeperThan,
  UserError,
  valueAt,
  type Change,
  type ConfigFile,
  type FileEdit,
  type JsonObject,
} from '@mcpctl/core';
import { spliceChanges } from '#splice-changes';
import { MAX_DEPTH, TOO_DEEP } from './depth.ts';
import { fold, type Pieces } from './fold.ts';
import { parseFile, splitByteOrderMark } from './parse.ts';

/** Below this length, folding saves nothing. */
const LARGE = 64 * 1024;

/** The file's new text, or nothing if the edit changes nothing. */
export function editedText(edit: FileEdit): Pieces | undefined {
  const { file, changes, dropTrailingCommas } = edit;
  const intended = applyChanges(file, changes);
  if (intended === file.value && !dropTrailingCommas) return undefined;
  if (changes.some(nestsTooDeep)) throw new UserError(`Cannot edit ${file.path}: the result ${TOO_DEEP.cause}.`);
  const [mark, body] = splitByteOrderMark(file.text ?? '');
  const mayFold = body.length > LARGE && !dropTrailingCommas;
  const pieces = mayFold ? editedOutline(body, edit, intended) : undefined;
  if (pieces) return pieces.with(0, mark + pieces[0]);
  const edited = editedWhole(body, edit, intended);
  return edited === body ? undefined : [mark + edited];
}

function nestsTooDeep(change: Change): boolean {
  return change.op === 'set' && nestsDeeperThan(change.value, MAX_DEPTH - change.path.length);
}

function editedWhole(body: string, edit: FileEdit, intended: JsonObject): string {
  const edited = restringified(body, edit.file, intended) ?? spliced(body, edit, intended);
  // As Claude Code leaves an emptied file.
  return edited === '{}' ? `{}${body.includes('\r\n') ? '\r\n' : '\n'}` : edited;
}

/** Edits and checks only the part of the text that the changes lead to. */
function editedOutline(body: string, { file, changes }: FileEdit, intended: JsonObject): Pieces | undefined {
  const paths = changes.map(({ path }) => path);
  const folded = fold(body, paths);
  const outline = parseFile(file.kind, file.path, folded.outline);
  const value = applyChanges(outline, changes);
  const changed = (root: JsonObject): string => JSON.stringify(paths.map((path) => valueAt(root, path)));
  if (outline.problem || changed(value) !== changed(intended)) throw wrongResult(file);
  return folded.unfold(editedWhole(folded.outline, { file: outline, changes }, value));
}

function wrongResult({ path }: ConfigFile): Error {
  return new Error(`The edit of ${path} did not give the intended value, so it was not written.`);
}

/** Text that is exactly what `JSON.stringify` gives, as Claude Code's own is, gets the same edit ten times as fast. */
function restringified(text: string, { value }: ConfigFile, intended: JsonObject): string | undefined {
  const json = text.trimEnd();
  if (json !== '' && json !== JSON.stringify(value, null, 2)) return undefined;
  if (text.endsWith('\r\n')) return undefined;
  return JSON.stringify(intended, null, 2) + (json === '' ? '\n' : text.slice(json.length));
}

function spliced(body: string, edit: FileEdit, intended: JsonObject): string {
  const { file } = edit;
  const text = spliceChanges(body, edit);
  const result = parseFile(file.kind, file.path, text);
  if (result.problem || JSON.stringify(result.value) !== JSON.stringify(intended)) throw wrongResult(file);
  return text;
}

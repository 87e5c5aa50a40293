// The one editor. It changes the bytes that it must and no others, and checks its result before anything is written.
// jsonc-parser's own `modify` is not used: it corrupts arrays and eats comments.
import {
  applyChanges,
  isAmong,
  nestsDeeperThan,
  UserError,
  valueAt,
  type Change,
  type ConfigFile,
  type FileEdit,
  type JsonObject,
} from '@mcpctl/core';
import { getNodeValue, parseTree, type Node } from 'jsonc-parser';
import { appendMembers } from './append.ts';
import { MAX_DEPTH, TOO_DEEP } from './depth.ts';
import { fold, type Pieces } from './fold.ts';
import { format, indentAt, startsLine, styleOf } from './layout.ts';
import { parseFile, splitByteOrderMark } from './parse.ts';
import { removeMembers } from './remove.ts';
import { scan } from './scan.ts';
import { splice, type Splice } from './splice.ts';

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

function spliced(body: string, { file, changes, dropTrailingCommas }: FileEdit, intended: JsonObject): string {
  let [text, current] = [withRootObject(body), file];
  for (const change of changes) {
    const value = applyChanges(current, [change]);
    if (value !== current.value) text = splice(text, splicesFor(text, change, value));
    current = { ...current, value };
  }
  if (dropTrailingCommas) text = splice(text, scan(text).trailingCommas);
  const result = parseFile(file.kind, file.path, text);
  if (result.problem || JSON.stringify(result.value) !== JSON.stringify(intended)) throw wrongResult(file);
  return text;
}

/** A file may hold nothing but blank lines and comments. */
function withRootObject(text: string): string {
  if (/^\s*\{/.test(text) || parseTree(text)) return text;
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  return `${text}${/[\r\n]$/.test(text) ? '' : eol}{}${eol}`;
}

/** `after` is the whole file's value once the change is made. */
function splicesFor(text: string, change: Change, after: JsonObject): Splice[] {
  const root = parseTree(text, [], { allowTrailingComma: true });
  if (!root) return [];
  const style = styleOf(text, root);
  let node = root;
  for (const [index, key] of change.path.entries()) {
    const hasKey = (property: Node): boolean => property.children?.[0]?.value === key;
    // Of duplicate keys the last one counts, so all must go.
    if (change.op === 'delete' && index === change.path.length - 1) return removeMembers(text, node, hasKey);
    const child = node.children?.findLast(hasKey)?.children?.[1];
    if (!child) {
      return appendMembers(text, node, [{ key, value: valueAt(after, change.path.slice(0, index + 1)) }], style);
    }
    node = child;
  }
  if (change.op === 'replace') {
    const item = node.children?.[change.index];
    return item ? [{ offset: item.offset, length: item.length, content: JSON.stringify(change.to) }] : [];
  }
  const value = valueAt(after, change.path);
  if (node.type === 'array' && change.op === 'exclude') {
    const isUnwanted = isAmong(change.items);
    return removeMembers(text, node, (item) => isUnwanted(getNodeValue(item)));
  }
  if (node.type === 'array' && change.op === 'include' && Array.isArray(value)) {
    return appendMembers(
      text,
      node,
      value.slice(node.children?.length).map((item: unknown) => ({ value: item })),
      style,
    );
  }
  const keyOffset = node.parent?.offset ?? 0;
  const content = format(value, style, startsLine(text, keyOffset) ? indentAt(text, keyOffset) : undefined);
  return [{ offset: node.offset, length: node.length, content }];
}

import type { Node } from 'jsonc-parser';
import { endOf, format, hasLineBreak, indentAt, startsLine, tokensBetween, type Style } from './layout.ts';
import type { Splice } from './splice.ts';

/** A property of an object, or without a key an item of an array. */
export interface Member {
  readonly key?: string;
  readonly value: unknown;
}

/** Adds members at the end of a container, after any comment there. Never adds a trailing comma. */
export function appendMembers(text: string, container: Node, members: readonly Member[], style: Style): Splice[] {
  const last = container.children?.at(-1);
  const afterLast = last ? endOf(last) : container.offset + 1;
  const closer = endOf(container) - 1;
  const tail = tokensBetween(text, afterLast, closer);
  const finalToken = tail.at(-1);
  const offset = finalToken ? finalToken.offset + finalToken.text.length : afterLast;
  const needsComma = last !== undefined && !tail.some((token) => token.text === ',');
  const comma: Splice[] = needsComma ? [{ offset: afterLast, length: 0, content: ',' }] : [];
  const spell = (indentation?: string): string[] =>
    members.map(
      ({ key, value }) =>
        (key === undefined ? '' : `${JSON.stringify(key)}:${style.space}`) + format(value, style, indentation),
    );

  const lastStartsLine = last !== undefined && startsLine(text, last.offset);
  const fitsOnLine = last ? !lastStartsLine : style.isOneLine;
  if (fitsOnLine && !finalToken?.text.startsWith('//')) {
    return [...comma, { offset, length: 0, content: (last ? style.space : '') + spell().join(`,${style.space}`) }];
  }
  const outer = indentAt(text, container.offset);
  const inner = lastStartsLine ? indentAt(text, last.offset) : outer + style.indent;
  const lines = style.eol + inner + spell(inner).join(`,${style.eol}${inner}`);
  const closerNeedsLine = !last && !hasLineBreak(text.slice(offset, closer));
  return [
    ...comma,
    closerNeedsLine
      ? { offset, length: closer - offset, content: lines + style.eol + outer }
      : { offset, length: 0, content: lines },
  ];
}

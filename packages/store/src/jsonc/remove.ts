import type { Node } from 'jsonc-parser';
import { endOf, skipBlanks, startsLine, tokensBetween } from './layout.ts';
import type { Splice } from './splice.ts';

/** Cuts members out of a container, each with one comma. Every comment outside them stays. */
export function removeMembers(text: string, container: Node, isUnwanted: (member: Node) => boolean): Splice[] {
  const members = container.children ?? [];
  const [start, closer] = [container.offset + 1, endOf(container) - 1];
  const gapBefore = (index: number): ReturnType<typeof tokensBetween> => {
    const previous = members[index - 1];
    return tokensBetween(text, previous ? endOf(previous) : start, members[index]?.offset ?? closer);
  };
  const commaAfter = (index: number): Splice[] =>
    gapBefore(index + 1).flatMap(({ text: token, offset }) => (token === ',' ? [{ offset, length: 1 }] : []));

  const lastKept = members.findLastIndex((member) => !isUnwanted(member));
  const isBare = (): boolean =>
    [...members.keys(), members.length].flatMap(gapBefore).every((token) => token.text === ',');
  if (lastKept < 0 && isBare()) return [{ offset: start, length: closer - start }];

  const cuts = members.flatMap((member, index) => (isUnwanted(member) ? [member, ...commaAfter(index)] : []));
  const wouldTrail = lastKept >= 0 && commaAfter(members.length - 1).length === 0;
  return joinNeighbours(text, [...cuts, ...(wouldTrail ? commaAfter(lastKept) : [])]).map((cut) =>
    withItsBlanks(text, cut),
  );
}

function joinNeighbours(text: string, cuts: readonly Splice[]): Splice[] {
  const joined: Splice[] = [];
  for (const cut of cuts.toSorted((a, b) => a.offset - b.offset)) {
    const previous = joined.at(-1);
    const isAdjacent = previous !== undefined && skipBlanks(text, endOf(previous), 1) === cut.offset;
    const offset = isAdjacent ? previous.offset : cut.offset;
    joined.splice(isAdjacent ? -1 : joined.length, 1, { offset, length: endOf(cut) - offset });
  }
  return joined;
}

/** Widens a cut, so that it leaves no empty line and no stray space. */
function withItsBlanks(text: string, cut: Splice): Splice {
  const before = skipBlanks(text, cut.offset, -1);
  const after = skipBlanks(text, endOf(cut), 1);
  const lineBreak = /^(?:\r\n|\n|\r)/.exec(text.slice(after, after + 2))?.[0];
  const between = (from: number, to: number): Splice => ({ offset: from, length: to - from });
  if (lineBreak && startsLine(text, cut.offset)) return between(before, after + lineBreak.length);
  // A comma that is cut for another member's sake takes nothing with it.
  if (text[cut.offset] === ',') return cut;
  return lineBreak ? between(before, after) : between(cut.offset, after);
}

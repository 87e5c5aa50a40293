export interface Splice {
  readonly offset: number;
  readonly length: number;
  readonly content?: string;
}

/** Applies splices that do not overlap, in one pass. Those at one offset keep their order. */
export function splice(text: string, splices: readonly Splice[]): string {
  let result = '';
  let position = 0;
  for (const { offset, length, content = '' } of splices.toSorted((a, b) => a.offset - b.offset)) {
    result += text.slice(position, offset) + content;
    position = offset + length;
  }
  return result + text.slice(position);
}

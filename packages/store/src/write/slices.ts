/** In UTF-16 units, each of which takes up to three bytes. */
export const SLICE_LENGTH = 256 * 1024;

/** A text in slices that split no character. Encoding a large text in one go takes twice as long, and its size in memory. */
export function slicesOf(text: string): string[] {
  const slices: string[] = [];
  for (let start = 0; start < text.length;) {
    const last = start + SLICE_LENGTH - 1;
    const end = (text.codePointAt(last) ?? 0) > 0xffff ? last : last + 1;
    slices.push(text.slice(start, end));
    start = end;
  }
  return slices;
}

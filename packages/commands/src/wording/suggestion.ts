import { distance } from 'fastest-levenshtein';

const MOST_EDITS = 2;

/** "Did you mean …?" for a known word that has this one as its first part, or else for the nearest, if one is near enough. */
export function suggestion(word: string, known: readonly string[]): string | undefined {
  const whole = known.find((each) => each.startsWith(`${word}-`) && /\w$/.test(word));
  if (whole) return `Did you mean "${whole}"?`;
  const [nearest] = known
    .filter((each) => Math.abs(each.length - word.length) <= MOST_EDITS)
    .map((each) => ({ each, edits: distance(word.toLowerCase(), each.toLowerCase()) }))
    .filter(({ edits }) => edits <= MOST_EDITS)
    .sort((a, b) => a.edits - b.edits);
  return nearest && `Did you mean "${nearest.each}"?`;
}

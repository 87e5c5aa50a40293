/** What a piece of text is for. Colour follows from it, and never says anything that the words do not. */
export type Tone = 'strong' | 'faint' | 'accent' | 'good' | 'bad' | 'caution' | 'added' | 'removed';

export interface Span {
  readonly text: string;
  readonly tone?: Tone;
}

export type Line = readonly Span[];

export function plainText(line: Line): string {
  return line.map(({ text }) => text).join('');
}

import type { Option, Options } from '../define/options.ts';

/** An operand, or a flag with its first value. */
export interface Token {
  readonly typed: readonly [string, ...string[]];
  readonly isFlag: boolean;
  /** The long name and the definition of a known flag. */
  readonly name?: string;
  readonly option?: Option;
  /** Attached to the flag, or the word after it. */
  readonly value?: string;
}

/** Divides the words before the first `--`. */
export function tokensOf(words: readonly string[], options: Options): Token[] {
  const tokens: Token[] = [];
  const remaining = words.slice(0, endOfFlags(words)).values();
  for (const word of remaining) {
    const token = tokenOf(word, options);
    const next = lacksValue(token) ? remaining.next().value : undefined;
    tokens.push(next === undefined ? token : { ...token, typed: [word, next], value: next });
  }
  return tokens;
}

export function tokenOf(word: string, options: Options): Token {
  if (!word.startsWith('-') || word === '-') return { typed: [word], isFlag: false };
  const [, long, longValue, short, shortValue] = /^(?:--([^=]*)(?:=(.*))?|-(.)(.+)?)$/s.exec(word) ?? [];
  const [name, option] =
    Object.entries(options).find(([each, { short: letter }]) =>
      long === undefined ? letter === short : each === long,
    ) ?? [];
  return { typed: [word], isFlag: true, name, option, value: longValue ?? shortValue };
}

export function lacksValue({ option, value }: Token): boolean {
  return option !== undefined && option.takes !== 'nothing' && value === undefined;
}

export function endOfFlags(words: readonly string[]): number {
  return words.includes('--') ? words.indexOf('--') : words.length;
}

/** The words without one flag and its values. */
export function withoutFlag(name: string, words: readonly string[], options: Options): string[] {
  const kept = tokensOf(words, options).flatMap((token) => (token.name === name ? [] : token.typed));
  return [...kept, ...words.slice(endOfFlags(words))];
}

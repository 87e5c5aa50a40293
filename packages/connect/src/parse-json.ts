/** Gives nothing for text that is not JSON. The parser's message is dropped, as it quotes text that may be secret. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;
/** A timer set for longer fires at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function positiveInteger(text: string | undefined): number | undefined {
  const number = Number.parseInt(text ?? '', 10);
  return number > 0 && Number.isFinite(number) ? number : undefined;
}

/** Stands in for string-width, whose Unicode tables take longer to load than all the rest. Help is plain ASCII. */
export default function stringWidth(text: string): number {
  return text.length;
}

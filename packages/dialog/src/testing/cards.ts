import type { ReviewCard, ShownDefinition } from '@mcpctl/core';

type Overrides = Partial<ShownDefinition & Pick<ReviewCard, 'reason' | 'hint'>>;

export function card(name: string, { reason = 'pending', hint, ...overrides }: Overrides = {}): ReviewCard {
  const definition = { location: '/shop/.mcp.json:3', ...running(`npx ${name}`), notes: [], ...overrides };
  return { name, reason, hint, definitions: [definition] };
}

export function running(command: string): Pick<ShownDefinition, 'fields'> {
  return { fields: [{ label: 'Command', value: command }] };
}

export function manyCards(amount: number): ReviewCard[] {
  return Array.from({ length: amount }, (_, index) => card(`server-${index + 1}`));
}

import type { ReviewCard, ShownDefinition } from '@mcpctl/core';

type Overrides = Partial<ShownDefinition & Pick<ReviewCard, 'reason' | 'hint'>>;

export function card(name: string, { reason = 'pending', hint, ...overrides }: Overrides = {}): ReviewCard {
  const { fields } = { ...running(`npx ${name}`), ...overrides };
  return {
    name,
    reason,
    hint,
    definitions: [{ location: '/shop/.mcp.json:3', fields, unmasked: fields, notes: [], ...overrides }],
  };
}

export function running(command: string): Pick<ShownDefinition, 'fields'> {
  return { fields: [{ label: 'Command', value: command }] };
}

export function manyCards(amount: number): ReviewCard[] {
  return Array.from({ length: amount }, (_, index) => card(`server-${index + 1}`));
}

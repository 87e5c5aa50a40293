import type { ReviewCard } from '@mcpctl/core';

export function card(name: string, overrides: Partial<ReviewCard> = {}): ReviewCard {
  return { name, location: '/shop/.mcp.json:3', reason: 'pending', ...running(`npx ${name}`), ...overrides };
}

export function running(command: string): Pick<ReviewCard, 'fields'> {
  return { fields: [{ label: 'Command', value: command }] };
}

export function manyCards(amount: number): ReviewCard[] {
  return Array.from({ length: amount }, (_, index) => card(`server-${index + 1}`));
}

/** A text of `total` rows, of which `height` are shown at a time. */
export interface Viewport {
  readonly height: number;
  readonly total: number;
}

export type ScrollKey = 'pageup' | 'pagedown' | 'space' | 'home' | 'end';

/** The nearest first row that leaves no part of the viewport empty. A resize can make an earlier one invalid. */
export function clampTop(top: number, { height, total }: Viewport): number {
  return Math.max(0, Math.min(top, total - height));
}

export function scroll(top: number, key: ScrollKey, viewport: Viewport): number {
  // One row stays in view, to read on from.
  const page = Math.max(1, viewport.height - 1);
  const distance = { pageup: -page, pagedown: page, space: page, home: -viewport.total, end: viewport.total }[key];
  return clampTop(clampTop(top, viewport) + distance, viewport);
}

/** The first row that puts `row` in the middle of the viewport, as far as the ends allow. */
export function topAround(row: number, viewport: Viewport): number {
  return clampTop(row - Math.floor((viewport.height - 1) / 2), viewport);
}

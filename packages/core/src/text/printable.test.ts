import { expect, test } from '@jest/globals';
import { blankControls, escapeControls, escapeInvisible } from './printable.ts';

const text = 'é 日\u001b\u009b\u202e\u{e0041}|\u00a0\u3164\ufe0f';

test('a control or format character becomes a space, or an escape', () => {
  expect(blankControls(text)).toBe('é 日    |\u00a0\u3164\ufe0f');
  expect(escapeControls(text)).toBe('é 日\\u001b\\u009b\\u202e\\udb40\\udc41|\u00a0\u3164\ufe0f');
});

test('in text to be judged, so does whatever else cannot be seen', () => {
  expect(escapeInvisible(text)).toBe('é 日\\u001b\\u009b\\u202e\\udb40\\udc41|\\u00a0\\u3164\\ufe0f');
});

import { Box, Text, type TextProps } from 'ink';
import { createContext, use, type ReactElement } from 'react';
import type { Line, Tone } from '../text/line.ts';

export const ColorContext = createContext(false);

const STYLES: Record<Tone, TextProps> = {
  strong: { bold: true },
  faint: { dimColor: true },
  accent: { color: 'cyan', bold: true },
  good: { color: 'green' },
  bad: { color: 'red' },
  caution: { color: 'yellow', bold: true },
  added: { color: 'green', inverse: true },
  removed: { color: 'red', inverse: true },
};

/** Always one row high, so that a frame's height is known before it is drawn. Wrap first what must be read whole. */
export function TextLine({ line }: { readonly line: Line }): ReactElement {
  const hasColor = use(ColorContext);
  return (
    <Box height={1}>
      <Text wrap="truncate">
        {line.map(({ text, tone }, index) => (
          <Text key={index} {...(hasColor && tone && STYLES[tone])}>
            {text}
          </Text>
        ))}
      </Text>
    </Box>
  );
}

export function TextLines({ lines }: { readonly lines: readonly Line[] }): ReactElement {
  return (
    <Box flexDirection="column">
      {lines.map((line, index) => (
        <TextLine key={index} line={line} />
      ))}
    </Box>
  );
}

import { safeText } from './safe-text';

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'blue' | 'magenta' | 'cyan';
export type Span = string | { text: string; style: Style | undefined };
export type Line = Span | Span[];

export const styled = (style: Style | undefined, text: string): Span => ({ text, style });
export const textOf = (span: Span): string => (typeof span === 'string' ? span : span.text);

const styles: Record<string, Style> = {
  active: 'green',
  waiting: 'blue',
  paused: 'yellow',
  blocked: 'red',
  satisfied: 'cyan',
  canceled: 'dim',
  unknown: 'magenta',
  verified: 'green',
  approved: 'green',
  failed: 'red',
  rejected: 'red',
  stale: 'yellow',
  missing: 'red',
  'in-flight': 'green',
  done: 'cyan',
  error: 'red',
  warning: 'yellow',
  info: 'blue',
};

/** A state, status or severity in its colour. */
export const status = (word: string): Span => styled(styles[word], word);

export const section = (title: string, lines: Line[]): Line[] =>
  lines.length > 0 ? ['', styled('bold', title), ...lines] : [];

/** Every line passes through here, so the only escape codes that leave are those that `paint` adds. */
export function render(lines: Line[], paint?: (style: Style, text: string) => string): string {
  const renderSpan = (span: Span): string => {
    const text = safeText(textOf(span));
    return paint && text && typeof span !== 'string' && span.style ? paint(span.style, text) : text;
  };
  return lines.map((line) => `${[line].flat().map(renderSpan).join('')}\n`).join('');
}

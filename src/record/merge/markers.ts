import { linesOf, type SideName } from './side';

/** `<<<<<<< HEAD`, `||||||| 1a2b3c4`, `=======`, `>>>>>>> topic` */
const marker = /^\uFEFF?([<|=>])\1{6}(?: (.*?))?\r?\n?$/;

export interface Marked {
  ours: string;
  theirs: string;
  /** Only where git was set to show the base of every conflict. */
  base?: string;
  labels: Partial<Record<SideName, string>>;
}

const nextPart = { '<': ['all'], '|': ['ours'], '=': ['ours', 'base'], '>': ['theirs'] };
const partAfter = { '<': 'ours', '|': 'base', '=': 'theirs', '>': 'all' } as const;

export const hasMarkers = (text: string): boolean => /^\uFEFF?(?:<{7}|>{7})(?: .*)?$/m.test(text);

export const isMarker = (line: string): boolean => marker.test(line);

/** The versions that a file with conflict markers holds. Nothing if its markers do not pair up. */
export function splitMarkers(text: string): Marked | undefined {
  const texts = { ours: '', theirs: '', base: '' };
  const labels: Marked['labels'] = {};
  let part: keyof typeof texts | 'all' = 'all';
  let hasBase = true;
  for (const line of linesOf(text)) {
    const [, sign, label] = (marker.exec(line) ?? []) as [string?, (keyof typeof nextPart)?, string?];
    if (sign && nextPart[sign].includes(part)) {
      if (sign === '=' && part === 'ours') hasBase = false;
      if (sign === '<' || sign === '>') labels[sign === '<' ? 'ours' : 'theirs'] ??= label;
      part = partAfter[sign];
    } else if (sign === '<' || sign === '>') return undefined;
    else if (part !== 'all') texts[part] += line;
    else for (const name of ['ours', 'theirs', 'base'] as const) texts[name] += line;
  }
  return part === 'all' ? { ...texts, base: hasBase ? texts.base : undefined, labels } : undefined;
}

import type { ExtraTable, ExtraValues } from '../../model/extras';
import { isId } from '../../model/ids';
import { isNothing, meansEmptyList } from '../../model/vocabulary';
import { splitOutsideBrackets } from '../layouts/items';
import { type Node, shortText, textOf } from '../syntax/nodes';

const longestRange = 1000;
/** "AC1-AC3", "C1..3", "T1 to T4" */
const range = /^([A-Za-z]+-?)(\d{1,9}) ?(?:[-–—]|\.{2,3}|to |through ) ?(?:\1)?(\d{1,9})$/;

/** The ids that "AC1-AC3" or "T1 and T2" stands for; nothing if the text says more than that. */
export function idsIn(text: string): string[] | undefined {
  const ids = text
    .replace(/[*`[\]]/g, '')
    .split(/[,;/&+]|\band\b/)
    .flatMap((piece) => {
      const [, series, from = '', to] = range.exec(piece.trim()) ?? [];
      const length = Number(to) - Number(from) + 1;
      if (!series || length < 1 || length > longestRange) return piece.split(/\s/).filter(Boolean);
      return Array.from({ length }, (_, step) => series + String(Number(from) + step).padStart(from.length, '0'));
    });
  return ids.every(isId) ? ids : undefined;
}

/** The entries of a structured list, or of one written with commas. */
export function listOf(node: Node | undefined): string[] {
  if (node?.kind !== 'scalar') return node?.members.map(textOf).filter((text) => !isNothing(text)) ?? [];
  if (isId(node.raw)) return [node.raw];
  if (meansEmptyList(textOf(node))) return [];
  return splitOutsideBrackets(node, /[,;]/g).flatMap((piece) => idsIn(shortText(piece)) ?? shortText(piece));
}

export function readExtras<Table extends ExtraTable>(
  table: Table,
  found: Partial<Record<keyof Table, Node>>,
): ExtraValues<Table> {
  const values: Record<string, string | string[]> = {};
  for (const [name, { kind }] of Object.entries(table)) {
    const node = found[name];
    if (!node || isNothing(textOf(node))) continue;
    values[name] =
      kind === 'text'
        ? textOf(node)
        : (node.kind === 'scalar' ? splitOutsideBrackets(node, /,/g) : node.members).map(textOf);
  }
  return values as ExtraValues<Table>;
}

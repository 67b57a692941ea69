import type { Meter } from '../../model/snapshot';
import { wordKey } from '../../model/vocabulary';
import { propsOf } from '../layouts/props';
import { budgetLabels } from '../syntax/labels';
import { respaced } from '../syntax/markdown-text';
import { headOf, membersOf, type Node, partOf, type Scalar, textOf } from '../syntax/nodes';

export const amountNames = ['limit', 'consumed', 'remaining'] as const;
export type AmountName = (typeof amountNames)[number];

interface Amount {
  /** The labelled value, and the number that it begins with. */
  node: Node;
  digits?: Scalar;
  number?: number;
  unit: string;
}

/** A meter with the nodes that it was read from. */
export interface BoundMeter {
  value: Meter;
  /** The node whose members the amounts are. */
  record: Node;
  amounts: Partial<Record<AmountName, Amount>>;
  /** The unit, where the labels carry it: `limit_seconds`. */
  suffix: string;
}

/** "40 calls", "$2.50", "~1,000 tokens", "1.5k" */
const amount =
  /^[\s*_`~≈]{0,4}(?<sign>[$€£¥] ?)?(?<digits>-?(?:\d{1,3}(?:[, _\u202F]\d{3})+|\d+)(?:\.\d+)?(?:e[+-]?\d+)?(?<scale>[kKM](?![a-zA-Z]))?)(?![\d,.:]\d|\d)[*_`]{0,4}\s*(?<unit>[a-zA-ZÀ-\u1FFF\u3040-\uD7FF%][a-zA-ZÀ-\u1FFF\u3040-\uD7FF %-]{0,40})?(?<more>\d)?/;
/** What follows the unit in "4 runs so far". */
const notAUnit =
  /(?:^| )(?:of|so far|used|left|remaining|spent|in total|total|estimated|measured|as|at|by|per|for|from|and)\b.*/i;

function amountOf(node: Node): Amount {
  const text = headOf(node);
  const match = amount.exec(respaced(text.raw));
  const { sign = '', digits, scale, unit: words = '', more } = match?.groups ?? {};
  const unit = words.replace(notAUnit, '').trim();
  // "1h 30m" does not begin with its amount.
  if (!digits || (more && unit && unit === words.trim())) return { node, unit: '' };
  const start = respaced(text.raw).indexOf(digits);
  const number = Number(digits.replace(/[^\d.e+-]/g, '')) * (scale === 'M' ? 1e6 : scale ? 1e3 : 1);
  if (!Number.isFinite(number)) return { node, unit: '' };
  return { node, digits: partOf(text, start, start + digits.length), number, unit: sign.trim() || unit };
}

/** `limit_seconds` and `tokens used` name an amount and its unit. */
function splitLabel(label: string): { name: AmountName; suffix: string } | undefined {
  const words = label.split(/[\s_()-]+|(?<=[a-z])(?=[A-Z])/).filter(Boolean);
  for (const [word, others] of [
    [words[0], words.slice(1)],
    [words.at(-1), words.slice(0, -1)],
  ] as const) {
    const name = amountNames.find((each) => each === budgetLabels.nameOf(wordKey(word ?? '')));
    if (name) return { name, suffix: others.join(' ') };
  }
  return undefined;
}

/** "calls" and "tool calls" are one unit, and so are "min" and "minutes". */
function sameUnit(a: string, b: string): boolean {
  const stems = (unit: string): string[] =>
    unit
      .toLowerCase()
      .split(' ')
      .map((word) => word.replace(/(?<=..)e?s$/, ''));
  return !a || !b || stems(a).some((one) => stems(b).some((other) => one.startsWith(other) || other.startsWith(one)));
}

function meterOf(record: Node, amounts: BoundMeter['amounts'], suffix: string, named: string): BoundMeter[] {
  const written = amounts.limit?.unit || amounts.remaining?.unit || amounts.consumed?.unit || '';
  const numberOf = (name: AmountName): number | undefined =>
    sameUnit(written, amounts[name]?.unit ?? '') ? amounts[name]?.number : undefined;
  const [limit, consumed, stated] = amountNames.map(numberOf);
  if ((limit ?? consumed ?? stated) === undefined) return [];
  // Where the record's own sum is off, the smaller remainder holds.
  const computed = limit === undefined || consumed === undefined ? undefined : Number((limit - consumed).toFixed(9));
  const remaining = stated === undefined || computed === undefined ? (stated ?? computed) : Math.min(stated, computed);
  const value = { unit: suffix || named || written, limit, consumed, remaining: remaining && Math.max(0, remaining) };
  return [{ record, amounts, suffix, value }];
}

export function readMeters(record: Node | undefined, label = ''): BoundMeter[] {
  if (!record) return [];
  const { found, rest } = propsOf(record, budgetLabels);
  const groups = new Map<string, BoundMeter['amounts']>();
  const nested: BoundMeter[][] = [];
  const put = (suffix: string, name: AmountName, node: Node): void => {
    groups.set(suffix, { [name]: amountOf(node), ...groups.get(suffix) });
  };
  for (const member of [...amountNames.flatMap((name) => found[name] ?? []), ...rest]) {
    const { name, suffix = '' } = splitLabel(member.label) ?? {};
    if (name && membersOf(member).length > 0) for (const each of membersOf(member)) put(each.label, name, each);
    else if (name) put(suffix, name, member);
    else if (member.form === 'table')
      nested.push(membersOf(member).flatMap((row) => readMeters(row, rowName(membersOf(row)))));
    else if (membersOf(member).length > 0 || (member.label && member.form !== 'part'))
      nested.push(readMeters(member, member.label));
  }
  const named = textOf(found.unit) || label;
  return [...[...groups].flatMap(([suffix, amounts]) => meterOf(record, amounts, suffix, named)), ...nested.flat()];
}

const rowName = ([first]: readonly Node[]): string => (first && !budgetLabels.knows(first.key) ? textOf(first) : '');

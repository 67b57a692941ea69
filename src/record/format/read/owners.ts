import { isNothing, meansEmptyList, verdictWords } from '../../model/vocabulary';
import { opensWithOccasion } from '../marks/clauses';
import { respaced } from '../syntax/markdown-text';
import { bare, headOf, isYamlMap, lineOf, membersOf, type Node, textOf } from '../syntax/nodes';
import { idsIn } from './lists';

export interface Owner {
  name: string;
  /** The criteria that the text gives this owner, if it names any. */
  criteria: string[];
}

export interface Owners {
  owners: Owner[];
  readable: boolean;
}

const [longestText, mostWords] = [2000, 5];
/** "TBD", "a or b", "a/b" */
const vague = /^(?:unknown|tbd|tba|unassigned|\?+|no .*)$|\bor\b|\//i;
/** "a, b and c". A comma or "and" between two ids does not part two owners. */
const separator = /;|\n|(?:,|\s&|\s\+|\sand|\sund)\s*(?![\s*`]*[A-Z]{1,8}-?\d)(?<=[,\s])/;
/** What goes on about the owner before it: "agent, by tests", "agent, no sign-off asked". */
const goesOn = /^(?:\d|(?:by|on|at|as|per|via|against|after|before|once|when|if|with|since|who|no|not|see|only)\b)/i;

/** A date, a quotation or a verdict, which may stand beside a name and is none. */
const isRemark = (text: string): boolean =>
  /^[^\w\s]*["“„«✅❌]|^(?:accepted|rejected)\b/i.test(text) ||
  opensWithOccasion(text) ||
  verdictWords.at(text, 0) !== undefined;

function withoutRemark(text: string): string {
  const gap = [...text.matchAll(/:? +(?:[-–—·] +)?/g)].find(({ index, 0: { length } }) =>
    isRemark(text.slice(index + length)),
  );
  return bare(text.slice(0, gap?.index));
}

/** "a for C1", "a (C1, C2)", "a: C1", "a C1-2" */
function withCriteria(text: string, isCriterion: (id: string) => boolean): Owner {
  const [, name = text, ...lists] =
    /^(.+?)(?: for (.+)| ?\((?:for )?([^()]+)\)|: (.+)| ([A-Z]+-?\d.*))$/.exec(text) ?? [];
  const criteria = idsIn(bare(lists.find(Boolean) ?? '')) ?? [];
  return criteria.length > 0 && (!lists[3] || criteria.every(isCriterion))
    ? { name: bare(name), criteria }
    : { name: text, criteria: [] };
}

const withoutAsides = (text: string): string =>
  text.replace(/ ?\((?:for )?([^()]*)\)|["“„][^"“”]*["“”]/g, (all, inside?: string) =>
    inside === undefined ? '"' : idsIn(inside) ? all : '',
  );

/** Reads "a and b", "a for AC1-AC4; b for AC5" and "a, 6 Nov". Only the first sentence counts. */
export function parseOwners(text: string, isCriterion: (id: string) => boolean = () => false): Owners {
  if (meansEmptyList(text)) return { owners: [], readable: true };
  const [sentence = ''] = withoutAsides(respaced(text.slice(0, longestText))).split(
    /(?<!\b(?:Dr|Mr|Ms|Mrs|Prof|[A-Z]))\.\s/,
  );
  const owners = sentence
    .split(separator)
    .map((piece) => bare(bare(piece).replace(/^(?:both|and|\W*(?:approved|signed off|accepted) by) /i, '')))
    .filter((piece, index) => !isNothing(piece) && !isRemark(piece) && !(index > 0 && goesOn.test(piece)))
    .map((piece) => withCriteria(withoutRemark(piece), isCriterion));
  const isName = ({ name }: Owner): boolean => name.split(' ').length <= mostWords && !vague.test(name);
  return {
    owners: owners.filter(isName),
    readable: text.length <= longestText && owners.length > 0 && owners.every(isName),
  };
}

/** "{name: user, approved: 2030-01-31}" */
const nameIn = (node: Node): Node | undefined =>
  isYamlMap(node) ? membersOf(node).find(({ key }) => ['name', 'who', 'owner', 'role'].includes(key)) : undefined;

/** In a YAML list each item is one name, whatever it holds. */
export function readOwners(node: Node | undefined, isCriterion?: (id: string) => boolean): Owners {
  const named = node && nameIn(node);
  if (named) return readOwners(named, isCriterion);
  if (!node || node.kind === 'scalar' || headOf(node).raw)
    return parseOwners(textOf(node && headOf(node)), isCriterion);
  const names = node.members
    .map((member) => (textOf(nameIn(member)) || lineOf(member)).slice(0, longestText))
    .map((name) => (node.syntax === 'yaml' ? name : withoutRemark(withoutAsides(name))));
  return {
    owners: names.filter((name) => !isNothing(name)).map((name) => withCriteria(name, () => false)),
    readable: true,
  };
}

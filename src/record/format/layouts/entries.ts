import { findTime } from '../../model/time';
import { entryLabels, isKnownLabel, type NameIn } from '../syntax/labels';
import { labelledText } from '../syntax/markdown-lines';
import {
  headOf,
  isYamlList,
  isYamlMap,
  levelOf,
  mapUnder,
  membersOf,
  type Node,
  upTo,
  wholeText,
} from '../syntax/nodes';
import { findRevision, parseRevision, searchedLength, startsWithRevision, startsWithTime } from '../syntax/stamps';
import type { ParsedFile } from './file';
import { groupLines, isListLabel, itemProps } from './items';
import type { Props } from './props';
import { layouts } from './table';

export type EntryProp = NameIn<typeof entryLabels>;

export interface PlacedEntry {
  node: Node;
  parent: Node;
}

const isStamp = (key: string): boolean => ['time', 'revision'].includes(entryLabels.nameOf(key) ?? '');
const has = (node: Node, ...names: EntryProp[]): boolean =>
  membersOf(node).some(({ key }) => names.some((name) => entryLabels.nameOf(key) === name));
const isStamped = (node: Node): boolean => has(node, 'time', 'revision');
const isDated = (node: Node): boolean => findTime(wholeText(node).raw.slice(0, searchedLength)) !== undefined;

/** What an entry quotes or shows in a fence is none of its values, unless the fence is the entry's own YAML. */
export function entryProps(node: Node): Props<EntryProp> {
  if (node.kind !== 'map' || !node.members.some(({ quoted }) => quoted)) return itemProps(node, entryLabels);
  const isOwn = (member: Node, index: number): boolean =>
    !member.quoted ||
    (isYamlMap(member) &&
      has(member, 'time', 'revision', 'event', 'reason') &&
      (index === 0 || !findRevision(wholeText(node).raw)));
  const props = itemProps({ ...node, members: node.members.filter(isOwn) }, entryLabels);
  const asides = node.members.filter((member, index) => !isOwn(member, index));
  return { ...props, all: [...props.all, ...asides].sort((a, b) => a.span.start - b.span.start) };
}

export const revisionOf = ({ head, found }: Props<EntryProp>): number | null =>
  parseRevision(found.revision ? headOf(found.revision).raw : '') ?? findRevision(head.raw)?.revision ?? null;

/** What is plainly an entry, or a list of them, wherever it stands. */
const isPlainEntry = layouts<[Node], true>({
  /** "## 2030-01-31 · rev 2 · paused" */
  heading: (node) => node.form === 'section' && findRevision(wholeText(node).raw) !== undefined,
  /** "- 2030-01-31 r2 paused", "09:30 rev 2 paused" */
  stampedLine(node) {
    if ((node.form !== 'item' && node.form !== 'line') || isKnownLabel(node.key)) return false;
    const opening = headOf(node).prefix + headOf(node).raw.slice(0, searchedLength);
    return (startsWithTime(opening) || /^[*_[]{0,2}\d\d:\d\d/.test(opening)) && findRevision(opening) !== undefined;
  },
  /** "- Time: 2030-01-31" over "  - Revision: 2" */
  bulletOfValues: (node) => node.form === 'item' && isStamp(node.key) && isStamped(node),
  /** "| Time | Rev | Event |" */
  table: (node) =>
    node.form === 'table' &&
    (node.columns.some(({ key }) => entryLabels.nameOf(key) === 'revision') ||
      node.members.some((row) => startsWithTime(headOf(membersOf(row)[0] ?? row).raw))),
  /** "- {time: 2030-01-31, revision: 2}" */
  yamlList: (node) => isYamlList(node) && membersOf(node).some(isStamped),
});

const standsAlone = (node: Node): boolean => !node.quoted && !!isPlainEntry(node);

/** `previous` is the entry before it. */
const isEntry = layouts<[node: Node, parent: Node, previous: Node | undefined], true>({
  /** "## Revision 2", "### 2030-01-31". A heading over entries, such as a day, only groups them. */
  heading: (node, _parent, previous) =>
    node.form === 'section' &&
    (standsAlone(node) ||
      (levelOf(node) > 1 &&
        !membersOf(node).some(standsAlone) &&
        (isDated(node) || levelOf(previous) === levelOf(node) || revisionOf(entryProps(node)) !== null))),
  /** "| 2030-01-31 | 2 | paused |", or "time: 2030-01-31" over "revision: 2". */
  values: ({ form }) => form === 'row' || form === 'group',
  /** "- paused (revision 2)", and any bullet after it. */
  bullet: (node, _parent, previous) =>
    node.form === 'item' && (!!previous || isDated(node) || revisionOf(entryProps(node)) !== null),
  /** "2030-01-31 paused", "r2 paused" */
  line: (node) =>
    node.form === 'line' && (startsWithTime(wholeText(node).raw) || startsWithRevision(wholeText(node).raw)),
  /** "- at: 2030-01-31" */
  yamlItem: (_node, parent) => isYamlList(parent),
  /** A fence that holds "time: 2030-01-31" and "revision: 2". */
  yamlBlock: (node, parent) =>
    parent.syntax === 'markdown' && isYamlMap(node) && isStamped(node) && !membersOf(node).some(standsAlone),
});

/** Beneath an entry that is a line, a bullet with no time or revision of its own goes on with that entry. */
const isDetail = (node: Node): boolean =>
  node.form === 'item' && !startsWithTime(headOf(node).raw) && revisionOf(entryProps(node)) === null;

/** Whether entries may stand beneath a node that is none itself. */
function mayHoldEntries(node: Node, parent: Node): boolean {
  if (node.form === 'table') return standsAlone(node);
  if (node.kind !== 'list') return parent.syntax === 'markdown';
  return !node.label || standsAlone(node) || isListLabel(node.key);
}

/**
 * The entries of a history, in file order, in whichever containers it mixes. A fence only shows something, unless the
 * history is kept in fences: `fenced` says so, or else the first entry does.
 */
export function findEntries(
  { source, root, blocks }: ParsedFile,
  fenced?: boolean,
): { entries: PlacedEntry[]; fenced?: boolean } {
  const entries: PlacedEntry[] = [];
  // Front matter describes the file, unless it has both a time and a revision: then it is the first of several documents.
  const frontMatter = blocks.find(
    ({ kind, root }) => kind === 'front-matter' && !(has(root, 'time') && has(root, 'revision')),
  )?.root;
  const holdsEntries = (node: Node): boolean =>
    (node.form === 'code' || node.syntax === 'yaml') &&
    (fenced !== false || membersOf(node).some((each) => has(each, 'channel')));
  const linesIn = ({ value }: Node): Node[] =>
    [...source.slice(value).matchAll(/\S.*/g)].map(({ index, 0: line }) =>
      labelledText(source, 'line', source.trim(value.start + index, value.start + index + line.length)),
    );
  const visit = (parent: Node, members: readonly Node[], inFence: boolean): void => {
    for (const node of groupLines(members, isStamp)) {
      const last = entries.at(-1);
      const followsLine = last?.parent === parent && last.node.form === 'line';
      const isAside = node === frontMatter || (node.quoted && !holdsEntries(node));
      if (!isAside && node.form === 'code') {
        visit(node, linesIn(node), true);
      } else if (!isAside && isEntry(node, parent, last?.node) && !(followsLine && isDetail(node))) {
        fenced ??= inFence || node.quoted;
        // An entry under a heading ends where one in another form was appended.
        const split =
          node.form === 'section'
            ? membersOf(node).findIndex((each) => (!each.quoted || holdsEntries(each)) && isPlainEntry(each))
            : -1;
        entries.push({ node: split >= 0 && node.kind === 'map' ? upTo(node, split) : node, parent });
        if (split >= 0) visit(node, membersOf(node).slice(split), inFence);
      } else if (
        followsLine &&
        (isAside || node.form === 'line' || isDetail(node)) &&
        !membersOf(node).some(standsAlone)
      ) {
        const entry = last.node.kind === 'map' ? last.node : mapUnder(headOf(last.node), []);
        entry.members.push(node);
        last.node = Object.assign(entry, { span: { start: entry.span.start, end: node.span.end } });
      } else if (!isAside && mayHoldEntries(node, parent)) {
        visit(node, membersOf(node), inFence || node.quoted);
      }
    }
  };
  visit(root, root.members, false);
  return { entries, fenced };
}

import { isAgent } from '../../checks/copies';
import { describeCommit } from '../../checks/merging';
import { excerpt } from '../../checks/phrases';
import { repositoryOf } from '../../git/checkouts';
import { gitText } from '../../git/run';
import { markResolved, mergeBases } from '../../git/versions';
import { type Joined, joinSides, type Terms, whatIsLacking } from '../../merge/join';
import { Unmergeable, type Version } from '../../merge/side';
import { fileRoles } from '../../model/fields';
import type { Place } from '../../model/goal';
import { type Copy, describeCopy } from '../../model/place';
import { markOf } from '../copies/across';
import { copyAttachments } from '../copies/attachments';
import { inStyleOf } from '../copies/catch-up';
import { familyOf } from '../copies/places';
import { ownVersion, preferred, type Survey, surveyOf } from '../copies/survey';
import { exists } from '../paths';
import { sha256 } from '../read/content';
import { Parser, readSettled } from '../read/sources';
import { failureOf } from '../write/outcome';
import { rewriteRecord } from '../write/rewrite';
import { planClearing } from './clear';
import { conflictIn } from './conflict';
import { findDroppedHold } from './dropped';
import type { MergePlan, MergeRequest } from './request';
import { RecordVersions } from './versions';

async function recordAt(place: Place): Promise<RecordVersions> {
  const sources = await readSettled({ ...place, here: true }, new Parser());
  if (!sources.unfinished) return new RecordVersions(sources);
  throw new Unmergeable(
    'interrupted',
    `A change in ${place.folder} was cut off.`,
    'Reconcile the goal there, which finishes it.',
  );
}

const filesOf = ({ contents }: RecordVersions, { text }: Pick<Version, 'text'>): MergePlan['files'] =>
  contents.map(({ role, file, text: before = '' }) => ({ file, before, after: text[role] }));

/** In the line ends that the copy has. */
async function write({ sources }: RecordVersions, text: Version['text'], signal?: AbortSignal): Promise<void> {
  const { place, files, fingerprint } = sources;
  const [goal = '', tasks, history = ''] = fileRoles.map((role) => {
    const content = files[role];
    return content?.text && !text[role].startsWith(content.text) ? inStyleOf(content, text[role]) : text[role];
  });
  await rewriteRecord(place, { goal, tasks: tasks || null, history }, fingerprint, signal);
}

function planOf(kind: MergePlan['kind'], record: RecordVersions, labels: [string, string], joined: Joined): MergePlan {
  const { text, clashes, notices } = joined;
  const [ours, theirs] = labels.map((label) => excerpt(label)) as [string, string];
  const carryOut: MergePlan['carryOut'] = (signal) => write(record, text, signal).then(() => []);
  return {
    kind,
    ours,
    theirs,
    clashes,
    notices,
    files: filesOf(record, joined),
    fingerprint: record.sources.fingerprint,
    carryOut,
  };
}

async function planConflict(record: RecordVersions, terms: Terms): Promise<MergePlan | undefined> {
  const sides = await conflictIn(record);
  if (!sides) return undefined;
  const joined = joinSides(sides, terms);
  const plan = planOf('conflict', record, [sides.ours.label, sides.theirs.label], joined);
  if (!sides.isInIndex) return plan;
  const paths = record.paths.filter((_, index) => plan.files[index]?.after);
  return {
    ...plan,
    async carryOut(signal) {
      await plan.carryOut(signal);
      const cause = await markResolved(record.folder, paths);
      return [
        cause ? `Run git add on its files, which could not be done from here: ${cause}.` : 'Its files are staged.',
      ];
    },
  };
}

const labelOf = ({ branch, checkout }: Copy): string => branch || checkout;

/** What git has of the goal where two checkouts parted, and at the head of each. */
async function committedIn(record: RecordVersions, copies: Copy[]): Promise<Version[]> {
  const found = await Promise.all(copies.map(({ checkout }) => gitText(checkout, ['rev-parse', '--verify', 'HEAD'])));
  const [first = '', ...others] = found.filter((head) => head !== undefined);
  const bases = await Promise.all(others.map((other) => mergeBases(record.folder, first, other)));
  return record.inCommits([...new Set([...bases.flat(), first, ...others])].filter(Boolean));
}

/** The person's merge goes into every copy that it joins. An agent writes only in its own checkout. */
async function planDiverged(survey: Survey, terms: Terms): Promise<MergePlan | undefined> {
  const { own, newest, diverged } = survey;
  if (!newest || diverged.length === 0) return undefined;
  const tips = [newest, ...diverged].map((level) => preferred(level, own)).sort((a, b) => +(b === own) - +(a === own));
  const records = await Promise.all(tips.map(({ place }) => recordAt(place)));
  const [first, ...others] = records.map((record, index) => record.onDisk(labelOf(tips[index] ?? own))) as [
    Version,
    ...Version[],
  ];
  const [record] = records as [RecordVersions];
  const { names } = record;
  const earlier = await committedIn(record, [...tips, own]);
  const marked = records.flatMap(({ contents }) => contents.filter(({ role }) => role !== 'history'));
  const files = marked.map(markOf).join(' ');
  const joined: Joined = { text: first.text, clashes: [], notices: [] };
  for (const theirs of others) {
    const { text, clashes, notices } = joinSides(
      { names, ours: { ...first, text: joined.text }, theirs, earlier },
      { ...terms, files },
    );
    Object.assign(joined, { text, clashes: [...joined.clashes, ...clashes], notices: [...joined.notices, ...notices] });
  }

  const isOwnOnly = isAgent(terms.actor);
  const target = isOwnOnly && !tips.includes(own) ? await recordAt(own.place) : record;
  if (target !== record && ownVersion(survey)) {
    const sides = { names, ours: { ...first, text: joined.text }, theirs: target.onDisk(labelOf(own)), earlier };
    const lacking = whatIsLacking(sides, terms);
    if (lacking)
      throw new Unmergeable(
        'not-held',
        `This checkout has ${lacking}, which the merge would replace.`,
        'Ask the user to merge the goal.',
      );
  }
  const plan = planOf('diverged', target, [first.label, others.map(({ label }) => label).join(', ')], joined);
  return {
    ...plan,
    fingerprint: sha256([target, ...records].map(({ sources }) => sources.fingerprint).join()),
    async carryOut(signal) {
      // The logs come first, so that whoever reads an entry finds its log.
      for (const { sources: to } of isOwnOnly ? [target] : records)
        for (const { sources: from } of records) copyAttachments(from.place, to.place);
      await plan.carryOut(signal);
      const notices: string[] = [];
      for (const [index, other] of isOwnOnly ? [] : [...records.entries()].slice(1)) {
        await write(other, joined.text).catch((error: unknown) => {
          const { message } = failureOf(error, other.sources.place.path);
          notices.push(`The copy in ${describeCopy(tips[index] ?? own)} is as it was. ${message}`);
        });
      }
      return notices;
    },
  };
}

async function planDropped(record: RecordVersions, label: string, terms: Terms): Promise<MergePlan | undefined> {
  const { place, files } = record.sources;
  const { entries } = new Parser().history(files.history);
  const dropped = await findDroppedHold(place.root, files.history.file, entries);
  const [version] = dropped ? await record.inCommits([dropped.commit]) : [];
  if (!version) return undefined;
  const commit = version.label;
  const theirs = { ...version, label: describeCommit(commit) };
  const others = commit === 'HEAD' ? ['MERGE_HEAD'] : ['HEAD', 'HEAD^1', 'HEAD^2'];
  const bases = await Promise.all(others.map((other) => mergeBases(record.folder, commit, other)));
  const earlier = await record.inCommits([...new Set([...bases.flat(), `${commit}^`])]);
  const joined = joinSides({ names: record.names, ours: record.onDisk(label), theirs, earlier }, terms);
  return planOf('dropped', record, [label, theirs.label], joined);
}

/** Finds what there is to merge, and works out the result. Writes nothing. */
export async function planMerge(place: Place, { actor, keep, authorization }: MergeRequest): Promise<MergePlan> {
  const terms: Terms = { actor, now: new Date(), place, choices: keep, authorization };
  const label = repositoryOf(place.root)?.own.branch || 'this checkout';
  const record = exists(place.folder) ? await recordAt(place) : undefined;
  const conflict = record && (await planConflict(record, terms));
  if (conflict) return conflict;

  const family = familyOf(place.root);
  const survey = family && surveyOf(family, place);
  const marked = survey?.damaged.flatMap(({ copies }) => copies)[0];
  const plan = (survey && (await planDiverged(survey, terms))) ?? (record && (await planDropped(record, label, terms)));
  if (plan) return plan;
  // The person sees the conflict of another worktree in their own window.
  const apart = marked && !isAgent(actor) && (await planConflict(await recordAt(marked.place), terms));
  if (apart) return apart;

  const elsewhere = (survey?.newest ?? []).flatMap(({ copies }) => copies).filter((copy) => copy !== survey?.own);
  const inWorktrees = await Promise.all(
    elsewhere.slice(0, 1).map(async (copy) => (await recordAt(copy.place)).onDisk(labelOf(copy))),
  );
  const clearing = record && (await planClearing(record, label, inWorktrees, terms));
  const notices = marked
    ? [`The copy in ${describeCopy(marked)} cannot be read. If it has a conflict, merge the goal there.`]
    : [];
  const nothing = {
    kind: 'nothing',
    ours: label,
    theirs: '',
    clashes: [],
    notices,
    files: [],
    fingerprint: '',
  } as const;
  return clearing ?? { ...nothing, clashes: [], files: [], carryOut: () => Promise.resolve([]) };
}

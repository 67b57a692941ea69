import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DroppedHold } from '../../checks/merging';
import { markDiscarded } from '../../checks/reconciliation';
import { replay } from '../../checks/replay';
import { readHistory } from '../../format';
import { checkoutOf } from '../../git/checkouts';
import { runGit } from '../../git/run';
import { gitLines, incomingHeads, readVersions } from '../../git/versions';
import { pairEntries } from '../../merge/entries';
import type { Entry } from '../../model/entry';
import { isHold } from '../../model/states';
import { exists, realPath, relativePath, statOf, unlessFailing } from '../paths';

/** The commits that met in a conflict, and the one that came of it. */
interface Resolution {
  sides: string[];
  result: string;
}

const mostResolutions = 10;

/** A line of a branch's reflog: `<old> <new> Name <mail> 1767225600 +0000\tcommit (merge): Merge branch 'topic'`. */
const resolved = /^(\w{40,}) (\w{40,}) [^\t]*\t(?:commit \((merge|cherry-pick)\)|.*\(finish\): .* onto (\w{40,}))/gm;

async function resolutionsIn(checkout: string, reflog: string): Promise<Resolution[]> {
  const log = unlessFailing(() => readFileSync(reflog, 'latin1')) ?? '';
  const found = [...log.matchAll(resolved)].slice(-mostResolutions);
  // A reset may have undone one. An amendment or a rebase gives it another id, and leaves it as it was.
  const lastReset = Math.max(log.lastIndexOf('\treset: '), log.lastIndexOf('\tbranch: '));
  const doubtful = found.filter(({ index }) => index < lastReset).map(([, , result = '']) => result);
  const undone = doubtful.length > 0 ? await gitLines(checkout, ['rev-list', ...doubtful, '^HEAD', '--']) : [];
  return found
    .filter(([, , result = '']) => !(doubtful.includes(result) && undone.includes(result)))
    .map(([, old = '', result = '', how, onto]) => ({
      // The commit that was picked is not recorded, so the result stands in for it.
      sides: [old, onto ?? (how === 'merge' ? `${result}^2` : result)],
      result,
    }));
}

/** By file, the sides of each resolution that changed it. */
type Suspects = Map<string, string[][]>;

async function findSuspects(checkout: string, reflog: string): Promise<Suspects> {
  const resolutions = await resolutionsIn(checkout, reflog);
  const suspects: Suspects = new Map();
  if (resolutions.length === 0) return suspects;
  const sides = await gitLines(checkout, ['rev-parse', ...resolutions.flatMap((each) => each.sides)]);
  const input = sides.map((side, index) => `${side} ${resolutions[index >> 1]?.result}\n`).join('');
  const args = ['diff-tree', '--stdin', '--always', '-r', '-z', '--name-only', '--no-renames', '--diff-filter=M'];
  const { stdout } = await runGit(checkout, args, { input });
  // Each answer opens with the commit that was asked about.
  let at = -1;
  for (const name of stdout.toString().split('\0')) {
    if (name === sides[at + 1]) at++;
    else suspects.set(name, [...(suspects.get(name) ?? []), sides.slice(at & ~1, (at & ~1) + 2)]);
  }
  return suspects;
}

/** By reflog. One that has no resolved conflict costs no git process, and any other a few each time that it grows. */
const known = new Map<string, { stamp: number; suspects: Promise<Suspects> }>();

async function conflictsOver(
  root: string,
  historyFile: string,
): Promise<{ folder: string; file: string; met: string[][] } | undefined> {
  const checkout = checkoutOf(root);
  if (!checkout) return undefined;
  const { folder, gitDir, commonDir, branch } = checkout;
  const file = relativePath(folder, join(realPath(root), historyFile));
  const incoming = incomingHeads.filter((name) => exists(join(gitDir, name)));
  const reflog = join(commonDir, 'logs', 'refs', 'heads', branch);
  const stamp = statOf(reflog)?.ctimeMs;
  if (stamp !== undefined && known.get(reflog)?.stamp !== stamp)
    known.set(reflog, { stamp, suspects: findSuspects(folder, reflog) });
  const earlier = stamp === undefined ? [] : ((await known.get(reflog)?.suspects)?.get(file) ?? []);
  return { folder, file, met: [...(incoming.length > 0 ? [['HEAD', ...incoming]] : []), ...earlier] };
}

/**
 * The hold that `git checkout --theirs`, or any such resolution, has dropped from a history. Once the goal has been put
 * on hold or taken off it since, the person has had their say.
 */
export async function findDroppedHold(
  root: string,
  historyFile: string,
  history: Entry[],
): Promise<DroppedHold | undefined> {
  const found = await conflictsOver(root, historyFile);
  if (!found || found.met.length === 0) return undefined;
  const { folder, file, met } = found;
  const commits = [...new Set(met.flat())];
  const texts = (await readVersions(folder, commits, [file])).map(([blob]) => blob?.toString() ?? '');
  if (!texts.some((text) => /paused|cancel/i.test(text))) return undefined;
  const histories = new Map(
    commits.map((commit, index) => [commit, readHistory({ file, text: texts[index] ?? '' }).entries]),
  );

  for (const sides of met) {
    const kept = sides.map((commit) => pairEntries(histories.get(commit) ?? [], history));
    const earlier = new Set(kept.flatMap((pairs) => [...pairs.values()]));
    const isAboutHold = ({ transition }: Entry): boolean =>
      !!transition && (isHold(transition.from) || isHold(transition.to));
    if (history.some((entry) => isAboutHold(entry) && !earlier.has(entry))) continue;
    for (const [index, commit] of sides.entries()) {
      const { hold } = replay(markDiscarded(histories.get(commit) ?? []));
      // With no entry in common, it is another goal that once had this name.
      if (hold && kept[index]?.size && !kept[index].has(hold.entry))
        return { commit, state: hold.state, entry: hold.entry };
    }
  }
  return undefined;
}

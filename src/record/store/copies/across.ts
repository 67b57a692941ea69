import { filesToPin } from '../../actions';
import { describeDiverged } from '../../checks/copies';
import { repositoryOf } from '../../git/checkouts';
import type { Details } from '../../model/events';
import type { Goal, Place } from '../../model/goal';
import { describeCopy } from '../../model/place';
import { type Content, plainLines, sha256 } from '../read/content';
import type { RecordFiles } from '../read/record-files';
import { cannot, refusal, type Request } from '../write/outcome';
import { copiesIn, familyOf } from './places';

/** Stands for a file's text in an entry, whatever line ends a checkout gives it. */
export const markOf = ({ text = '' }: Pick<Content, 'text'>): string => `f${sha256(plainLines(text)).slice(0, 10)}`;

/**
 * What an entry says for the sake of other checkouts: the files that it was decided on, by which a copy that is behind
 * is known to hold no hand edit, and where the work is if that is not where the entry goes.
 */
export function detailsAcross({ copies }: Goal, { goal, tasks }: RecordFiles): Details {
  if (!copies) return {};
  const files = [goal, tasks].flatMap((file) => (file ? markOf(file) : [])).join(' ');
  return copies.work === copies.read ? { files } : { files, checkout: copies.work.checkout };
}

/** A new goal records the main checkout as its workspace, which outlives the worktree that it was made in. */
export function recordedPlace(place: Place): Place {
  const family = familyOf(place.root);
  const main = family && copiesIn(family, place).all.find(({ isMain }) => isMain);
  return main ? { ...place, workspace: main.place.workspace } : place;
}

/** What a caller may not expect of a change among worktrees. Refuses evidence from a checkout that it is not in. */
export function noticesAcross(goal: Goal, request: Request): string[] {
  const { copies } = goal;
  if (!copies) return [];
  const { own, read, work, diverged } = copies;
  const { action, input, actor, cwd } = request;
  const isRun = action === 'verify' && (input as { run?: unknown } | undefined)?.run !== undefined;
  const takesEvidence = isRun || filesToPin(action, goal, input).length > 0;
  const caller = takesEvidence && cwd !== undefined ? repositoryOf(cwd) : undefined;
  const isAstray = caller && ![own, work].some(({ checkout }) => checkout === caller.own.folder);
  if (isAstray && caller.checkouts.some(({ folder }) => folder === own.checkout))
    throw refusal(cannot(request, goal.place), {
      code: 'other-checkout',
      message: `You are in ${caller.own.folder}, but the evidence would be taken from ${describeCopy(work)}.`,
      remedy: 'Name no workspace, so that the files of your own checkout are used; or run this in that checkout.',
    });
  // The editor shows the branch beside the goal.
  const isUnseen = actor.channel !== 'editor';
  return [
    isUnseen && read !== own && `Written in ${describeCopy(read)}, which has the newest copy.`,
    takesEvidence && work !== own && `The evidence is that of ${describeCopy(work)}, where the work is done.`,
    isUnseen && diverged.length > 0 && `${describeDiverged(copies)} Merge the copies.`,
  ].filter((notice) => notice !== false);
}

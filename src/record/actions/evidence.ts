import { posix } from 'node:path';
import { isPath } from '../checks/evidence';
import { excerpt } from '../checks/phrases';
import type { Unmet } from '../model/change';
import type { Goal } from '../model/goal';
import { findPointers, spellPath } from '../model/pointers';
import { type FoundPin, type Pinned, unmet } from './action';

const longestPath = 1000;

const namedFiles = (evidence: string): string[] =>
  findPointers(evidence)
    .filter((pointer) => pointer.kind === 'file')
    .map((pointer) => pointer.target);

/** A path with spaces or no extension looks like a note, so the whole text is tried as a path too. */
function wholePath(evidence: string): string[] {
  const whole = evidence.trim();
  return whole.length > longestPath || /\p{Cc}|:\/\/|\]\(/u.test(whole) ? [] : [whole];
}

export const evidenceTargets = (evidence = ''): string[] =>
  evidence ? [...new Set([...wholePath(evidence), ...namedFiles(evidence)])] : [];

/** `commit 1a2b3c4` in a note; or an id that is all of the evidence, or too long to be anything else. */
const commitMention =
  /\bcommit:? `?([\da-f]{7,40})\b|^`?((?=\d*[a-f])[\da-f]{7,12})`?$|(?<![^\s(`])([\da-f]{40})(?![^\s).,;`])/gi;

/** A run of hex digits in the middle of a note may as well be a build or a checksum, and is left alone. */
export const commitsIn = (evidence: string): string[] =>
  [
    ...new Set(
      [...evidence.trim().matchAll(commitMention)].map(([, named, alone, full]) => named ?? alone ?? full ?? ''),
    ),
  ].slice(0, 20);

export function pinOf(pinned: Pinned, target: string): FoundPin | undefined {
  const found = pinned.get(target);
  return found && 'sha256' in found ? found : undefined;
}

/** Why a target has no pin. */
export function unmetForFile(field: string, target: string, pinned: Pinned, remedy: string): Unmet[] {
  const found = pinned.get(target);
  if (pinOf(pinned, target)) return [];
  return found && 'refused' in found
    ? [unmet('file-refused', `${field}: "${excerpt(target)}" cannot be pinned: ${found.refused}`, remedy)]
    : [unmet('file-not-found', `${field}: there is no file "${excerpt(target)}".`, remedy)];
}

/** The record may be cited as evidence, but it changes with every commit and is never pinned. */
function isOwnFile(goal: Goal, target: string, pinned: Pinned): boolean {
  const name = posix.basename(target.replace(/#.*/s, '').replaceAll('\\', '/'));
  const refused = 'refused' in (pinned.get(target) ?? {});
  return refused && Object.values(goal.files).some((file) => file && posix.basename(file) === name);
}

export interface Evidence {
  text: string;
  pins: FoundPin[];
  unmet: Unmet[];
  /** Words in a note that look like file names and are none, such as Node.js. */
  notFiles: string[];
}

export function readEvidence(goal: Goal, evidence: string, pinned: Pinned): Evidence {
  const [whole = ''] = wholePath(evidence);
  const files = namedFiles(evidence);
  const wholePin = pinOf(pinned, whole);
  if (wholePin)
    return { text: files[0] === whole ? evidence : spellPath(whole), pins: [wholePin], unmet: [], notFiles: [] };

  const isRefusedPath = /[/\\]/.test(whole) && !/\s/.test(whole) && 'refused' in (pinned.get(whole) ?? {});
  const targets = [...new Set(isRefusedPath ? [whole] : files)].filter((target) => !isOwnFile(goal, target, pinned));
  const paths = new Set([
    whole,
    ...findPointers(evidence)
      .filter(isPath)
      .map(({ target }) => target),
  ]);
  const remedy = "Give the path of a file in the workspace, from there or the goal's folder; or a URL, commit or note.";
  return {
    text: evidence,
    pins: targets.flatMap((target) => pinOf(pinned, target) ?? []),
    unmet: targets
      .filter((target) => paths.has(target))
      .flatMap((target) => unmetForFile('evidence', target, pinned, remedy)),
    notFiles: targets.filter((target) => !paths.has(target) && !pinOf(pinned, target)),
  };
}

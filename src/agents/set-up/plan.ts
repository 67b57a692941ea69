import { lstatSync, mkdirSync, readdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { type ClientId, clientIds, clients } from '../clients';
import { homeFolder } from '../sessions/session';
import { followed, readText, refuseStrayLink, withoutMark } from './files';
import { commentsIn, plainJson } from './json-text';
import type { Launch } from './launch';
import { isSetUp, type Part, partsOf, removablePartsOf } from './parts';

export interface FileEdit {
  /** Relative to the workspace. */
  file: string;
  path: string;
  before: string;
  /** Empty if the file is to be removed. */
  after: string;
}

export interface Plan {
  root: string;
  edits: FileEdit[];
  /** A sentence for each file that is left alone because it cannot be edited safely. */
  skipped: string[];
  notices: string[];
}

function planEdits(root: string, parts: Part[], edit: (part: Part, text: string) => string): Plan {
  const byPath = new Map<string, Part[]>();
  for (const part of parts) {
    const path = followed(join(root, part.file));
    byPath.set(path, [...(byPath.get(path) ?? []), part]);
  }
  const plan: Plan = { root, edits: [], skipped: [], notices: [] };
  for (const [path, inFile] of byPath) {
    const { file = '' } = inFile.find((part) => join(followed(root), part.file) === path) ?? inFile[0] ?? {};
    try {
      const before = readText(path);
      const text = inFile.reduce((edited, part) => edit(part, edited), withoutMark(before));
      if (text === withoutMark(before)) continue;
      refuseStrayLink(root, path);
      plan.edits.push({ file, path, before, after: text && before.startsWith('\uFEFF') ? `\uFEFF${text}` : text });
    } catch (error) {
      plan.skipped.push(`${file} is left alone: ${(error as Error).message}.`);
    }
  }
  return plan;
}

/** The hook that earlier documentation suggested blocks checkpoints, and all work after a cancel. */
const hasEarlierHook = ({ kind }: Part, text: string): boolean => kind === 'hooks' && /mosaic-goal may-work/.test(text);

export function planSetUp(root: string, ids: readonly ClientId[], launch: Launch): Plan {
  if (followed(root) === followed(homeFolder())) {
    throw new Error(
      "This is your home folder, where the clients keep your settings for all projects. Go to a project's.",
    );
  }
  const notices: string[] = [];
  const parts = ids.flatMap((id) => partsOf(root, id));
  const plan = planEdits(root, parts, (part, text) => {
    const added = part.add(text, launch);
    if (hasEarlierHook(part, text)) notices.push(`Remove the may-work hook from ${part.file}: it blocks checkpoints.`);
    if (!part.strict) return added;
    const comments = commentsIn(added).map((comment) => comment.text);
    if (comments.length > 0)
      notices.push(`A comment turns all of ${part.file} off, so these go: ${comments.join(' ')}`);
    return plainJson(added);
  });
  return { ...plan, notices };
}

/** What another client that stays set up also reads is kept. */
export function planRemoval(root: string, ids: readonly ClientId[]): Plan {
  const staying = clientIds.filter((id) => !ids.includes(id) && isSetUp(root, id));
  const pathOf = ({ file }: Part): string => followed(join(root, file));
  const kept = new Set(staying.flatMap((id) => partsOf(root, id)).map(pathOf));
  const parts = ids.flatMap((id) => removablePartsOf(root, id)).filter((part) => !kept.has(pathOf(part)));
  return planEdits(root, parts, (part, text) => part.remove(text));
}

export const leftToYou = (ids: readonly ClientId[]): string[] => [
  ...ids.map((id) => `${clients[id].label}: ${clients[id].leftToYou}`),
  'Commit these files, so that new worktrees have them. A teammate without mosaic-goal is not blocked by them.',
];

function removeWithEmptyFolders(root: string, path: string): void {
  rmSync(path, { force: true });
  for (let folder = dirname(path); relative(root, folder) !== ''; folder = dirname(folder)) {
    if (!lstatSync(folder).isDirectory() || readdirSync(folder).length > 0) return;
    rmdirSync(folder);
  }
}

/** Writes what was shown, or nothing if a file has changed since. Writing in place keeps modes and symbolic links. */
export function writePlan({ root, edits }: Plan): void {
  for (const { file, path, before } of edits) {
    if (readText(path) !== before) throw new Error(`${file} changed after it was shown, so nothing was written.`);
  }
  for (const { file, path, after } of edits) {
    if (after === '' && !lstatSync(join(root, file)).isSymbolicLink()) removeWithEmptyFolders(root, join(root, file));
    else {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, after);
    }
  }
}

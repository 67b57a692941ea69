import type * as z from 'zod';
import { Presence } from '../agents';
import { readSnoozes, vigilOf } from '../agents/vigil';
import {
  defaultQuietAfter,
  formatInstant,
  inputs,
  lastSignOf,
  type ListedGoal,
  listRows,
  needsOfRow,
  parseSpan,
  type Place,
  type Vigil,
} from '../record';
import { namesOf, type Workspace } from './workspace';

/** A goal's row, with what the time and the user's state folder add to it. */
export interface Standing {
  /** What the other commands call it. */
  name: string;
  place: Place;
  vigil: Vigil;
  row: Omit<ListedGoal, 'overdueAt' | 'lastWritten'> & { lastSignOfLife: string | null; agents: string[] };
}

export const spanInput = (title: string, description: string): z.ZodString =>
  inputs.text(
    title,
    description,
    inputs.oneLine().refine((text) => parseSpan(text) !== undefined, 'must be a length of time, such as 12h or 2d'),
  );

export const quietAfterInput = (): z.ZodOptional<z.ZodString> =>
  spanInput(
    'Quiet after',
    'An active goal is quiet after this long with no sign of life: 1d by default, and 0d for never.',
  ).optional();

export async function standingsIn(workspace: Workspace, now: Date, quietAfter = ''): Promise<Standing[]> {
  const rows = await listRows(workspace.root, workspace.goalFolders, { here: workspace.here });
  const names = namesOf(rows.map(({ place }) => place));
  const [presence, snoozes] = [new Presence(), readSnoozes()];
  return rows.map((full, index) => {
    const { overdueAt: _, lastWritten, place, ...row } = full;
    const vigil = vigilOf(place, parseSpan(quietAfter) ?? defaultQuietAfter, presence, snoozes);
    const lastSign = lastSignOf(lastWritten, vigil);
    const added = {
      needsYou: needsOfRow(full, now, vigil),
      lastSignOfLife: lastSign === undefined ? null : formatInstant(new Date(lastSign)),
      agents: presence.on(place).map(({ agent }) => agent),
    };
    return { name: names[index] ?? place.name, place, vigil, row: { ...row, ...added } };
  });
}

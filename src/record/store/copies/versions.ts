import { accessSync } from 'node:fs';
import { includesHistory } from '../../merge/entries';
import type { Entry } from '../../model/entry';
import { fileNames } from '../../model/fields';
import type { Goal } from '../../model/goal';
import type { Copy } from '../../model/place';
import { causeOf, codeOf, exists, isMissing, under, unlessFailing } from '../paths';
import { historyEssence } from '../read/content';
import { Parser, readSources, type Sources } from '../read/sources';
import { addsTo, continues, type Glance, Glances } from './glance';

export type FileNames = Pick<Goal['files'], 'goal' | 'history'>;

export const usualFiles = (path: string): FileNames => ({
  goal: `${path}/${fileNames.goal}`,
  history: `${path}/${fileNames.history}`,
});

/** The copies that have the same GOAL.md and HISTORY.md. It is read in full only if a glance cannot place it. */
export class Version {
  readonly parser = new Parser();
  #sources?: Sources;

  constructor(
    readonly copies: [Copy, ...Copy[]],
    readonly goal: Glance | undefined,
    readonly history: Glance | undefined,
    /** Why its history is no guide to its age. */
    readonly fault?: string,
  ) {}

  get sources(): Sources {
    return (this.#sources ??= readSources(this.copies[0].place, this.parser));
  }

  get entries(): Entry[] {
    return this.parser.history(this.sources.files.history).entries;
  }

  /** Whether this history has every entry of another. */
  holds(other: Version): boolean {
    const [mine, theirs] = [this.history, other.history];
    if (!mine || !theirs) return false;
    if (mine === theirs || unlessFailing(() => continues(mine, theirs))) return true;
    if (unlessFailing(() => addsTo(theirs, mine))) return false;
    // Git may give each checkout other line ends, and a merge puts entries in another order.
    return this.#essence.startsWith(other.#essence) || includesHistory(this.entries, other.entries);
  }

  get #essence(): string {
    return historyEssence(this.sources.files.history.text ?? '');
  }
}

/** As in `<<<<<<< HEAD`. */
const hasConflict = (file?: Glance): boolean => !!file?.end.includes('<<<<<<< ') && file.end.includes('\n>>>>>>> ');

type Look = { goal?: Glance; history?: Glance; fault?: string } | 'absent';

/** For a copy whose files go by other names, or cannot be read. */
function closerLook({ place }: Copy, glances: Glances): Look {
  try {
    accessSync(place.folder);
  } catch (error) {
    return isMissing(error) ? 'absent' : { fault: causeOf(error) };
  }
  const { goal, history } = readSources(place, new Parser()).files;
  if ([goal, history].every(({ problem }) => problem?.code === 'file-missing')) return 'absent';
  const at = (real?: string): Glance | undefined => (real ? unlessFailing(() => glances.at(real)) : undefined);
  const fault = history.problem?.message.split(/\. /)[0]?.replace(/\.$/, '');
  return { goal: at(goal.real), history: fault ? undefined : at(history.real), fault };
}

function look(copy: Copy, files: FileNames, glances: Glances): Look {
  const { root, folder } = copy.place;
  try {
    return { goal: glances.at(under(root, files.goal)), history: glances.at(under(root, files.history)) };
  } catch (error) {
    return codeOf(error) === 'ENOENT' && !exists(folder) ? 'absent' : closerLook(copy, glances);
  }
}

/** Groups the copies that exist by what they hold. */
export function versionsOf(copies: readonly Copy[], files: FileNames): Version[] {
  const glances = new Glances();
  const versions: Version[] = [];
  for (const copy of copies) {
    const seen = look(copy, files, glances);
    if (seen === 'absent') continue;
    const { goal, history, fault } = seen;
    const same = history && versions.find((each) => each.goal === goal && each.history === history);
    const conflict = !same && [goal, history].some(hasConflict) ? 'it has conflict markers' : undefined;
    if (same) same.copies.push(copy);
    else versions.push(new Version([copy], goal, history, fault ?? conflict));
  }
  return versions;
}

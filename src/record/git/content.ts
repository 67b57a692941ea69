import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { globMatcher } from '../model/covers';
import { fileNames } from '../model/fields';
import { eachRecord, fromBytes, gitBytes, inSlices, readStatus, type Status, toBytes } from './status';
import { lookAt, workingIds } from './working-ids';

/** The files below a folder that match a glob. Folders start at the top of the checkout, and end with a slash. */
export interface Selection {
  folder: string;
  glob: string;
  /** A folder to leave out. */
  without?: string;
}

/** Sorted paths, each beside its line of the index without tag and mode: `e69de29… 0\tsrc/a.ts`. */
interface Listing {
  paths: string[];
  lines: string[];
}

/** The first position whose path is not before `path`. */
function positionOf(paths: readonly string[], path: string): number {
  let [low, high] = [0, paths.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((paths[middle] ?? '') < path) low = middle + 1;
    else high = middle;
  }
  return low;
}

type Range = [from: number, to: number];

const below = (paths: readonly string[], folder: string): Range => [
  positionOf(paths, folder),
  positionOf(paths, `${folder}\u0100`),
];

const goalsFolder = 'work/goals/';
const snapshotName = `/${fileNames.goal}`;

/** The folder that a path shows to be about goals, whatever folders a host has been told of. */
function goalFolderShownBy(path: string): string | undefined {
  const at = path.indexOf(goalsFolder);
  if (at === 0 || (at > 0 && path[at - 1] === '/')) return path.slice(0, at + goalsFolder.length);
  return path.endsWith(snapshotName) ? path.slice(0, -fileNames.goal.length) : undefined;
}

/** Beyond this many, files that git was told not to look at are a sparse checkout's, and are not on disk. */
const mostUnwatched = 1000;

async function readIndex(top: string): Promise<Listing & { unwatched: string[]; goalFolders: Set<string> }> {
  const [paths, lines, unwatched]: [string[], string[], string[]] = [[], [], []];
  const goalFolders = new Set<string>();
  let pathAt = 0;
  // `H 100644 e69de29… 0\tsrc/a.ts`. The mode is left out, since not every file system keeps it.
  await eachRecord(await gitBytes(top, ['ls-files', '--stage', '-v', '-z']), (record) => {
    const path = record.slice((pathAt ||= record.indexOf('\t') + 1));
    paths.push(path);
    lines.push(record.slice('H 100644 '.length));
    if (!record.startsWith('H')) unwatched.push(path);
    const folder = goalFolderShownBy(path);
    if (folder) goalFolders.add(folder);
  });
  const present = unwatched.length > mostUnwatched ? [] : unwatched.filter((path) => lookAt(top, path));
  return { paths, lines, unwatched: present, goalFolders };
}

/** The listing without some ranges, and with new lines. */
async function revised(listing: Listing, dropped: Range[], ids: Map<string, string>): Promise<Listing> {
  const isDropped = new Uint8Array(listing.paths.length + 1);
  for (const [from, to] of [...dropped, [listing.paths.length, Infinity]]) isDropped.fill(1, from, to);
  const added = [...ids.keys()].sort().map((path) => ({ path, at: positionOf(listing.paths, path) }));
  const { paths, lines }: Listing = { paths: [], lines: [] };
  let next = 0;
  await inSlices(0, isDropped.length, (start, end) => {
    for (let at = start; at < end; at++) {
      for (let each = added[next]; each?.at === at; each = added[++next]) {
        paths.push(each.path);
        lines.push(`${ids.get(each.path)} 0\t${each.path}`);
      }
      if (isDropped[at]) continue;
      paths.push(listing.paths[at] ?? '');
      lines.push(listing.lines[at] ?? '');
    }
  });
  return { paths, lines };
}

/** What a checkout held at one moment, committed or not, without ignored files and goal folders. */
export class CheckoutContent {
  readonly #digests = new Map<string, Promise<string | undefined>>();

  private constructor(
    readonly top: string,
    /** Its changes leave out goal folders. */
    readonly status: Status,
    private readonly listing: Listing,
    /** One character a byte, like the paths of `status`. */
    readonly goalFolders: string[],
  ) {}

  /** Writes nothing: not the index, not an object. Rejects with `GitUnanswered`. */
  static async read(top: string): Promise<CheckoutContent> {
    const [status, index] = await Promise.all([readStatus(top), readIndex(top)]);
    const shown = [...index.goalFolders, ...status.changed.flatMap((path) => goalFolderShownBy(path) ?? [])];
    const goalFolders = [...new Set(shown)].filter(
      (folder) => folder.endsWith(goalsFolder) || lookAt(top, folder + fileNames.history),
    );
    const changed = [...new Set([...status.changed, ...index.unwatched])].filter(
      (path) => !goalFolders.some((folder) => path.startsWith(folder)),
    );
    const hash = (): Promise<Map<string, string>> => workingIds(top, changed, (path) => submoduleId(top, path));
    // A file that goes away while git reads it, as a build's often do, fails the whole call.
    const ids = await hash().catch(hash).catch(hash);
    const dropped = [
      ...goalFolders.map((folder) => below(index.paths, folder)),
      ...changed.map((path): Range => [positionOf(index.paths, path), positionOf(index.paths, `${path}\0`)]),
    ];
    return new CheckoutContent(top, { ...status, changed }, await revised(index, dropped, ids), goalFolders);
  }

  isInGoalFolder(path: string): boolean {
    const bytes = toBytes(path);
    return this.goalFolders.some((folder) => bytes.startsWith(folder));
  }

  /** False for a folder that git ignores. */
  sees(folder: string): boolean {
    const bytes = toBytes(folder);
    const [from, to] = below(this.listing.paths, bytes);
    return folder === '' || from < to || this.goalFolders.some((each) => each.startsWith(bytes));
  }

  /** One SHA-256 over the paths and git's ids of the selected files. Absent when there are none. */
  digest(selection: Selection): Promise<string | undefined> {
    const without = selection.without && !this.isInGoalFolder(selection.without) ? selection.without : '';
    const key = [selection.folder, selection.glob, without].join('\0');
    const digest = this.#digests.get(key) ?? this.#digest({ ...selection, without });
    this.#digests.set(key, digest);
    return digest;
  }

  /** The selected files that are not as they were in an earlier reading. */
  async changesSince(earlier: CheckoutContent, selection: Selection): Promise<string[]> {
    const differing = new Set<string>();
    const toggle = (lines: string[]): void => lines.forEach((line) => differing.delete(line) || differing.add(line));
    await earlier.#select(selection, toggle);
    await this.#select(selection, toggle);
    return [...new Set([...differing].map((line) => fromBytes(line.slice(line.indexOf('\t') + 1))))].sort();
  }

  async #digest(selection: Selection): Promise<string | undefined> {
    const hash = createHash('sha256');
    let isEmpty = true;
    await this.#select(selection, (lines) => {
      isEmpty = false;
      hash.update(`${lines.join('\0')}\0`, 'latin1');
    });
    return isEmpty ? undefined : hash.digest('hex');
  }

  #select({ folder, glob, without }: Selection, take: (lines: string[]) => void): Promise<void> {
    const { paths, lines } = this.listing;
    const start = toBytes(folder);
    const matches = globMatcher(toBytes(glob), start.length);
    const [skipFrom, skipTo] = without ? below(paths, toBytes(without)) : [0, 0];
    return inSlices(...below(paths, start), (from, to) => {
      const selected: string[] = [];
      for (let at = from; at < to; at++)
        if ((at < skipFrom || at >= skipTo) && matches(paths[at] ?? '')) selected.push(lines[at] ?? '');
      if (selected.length > 0) take(selected);
    });
  }
}

/** A submodule counts by its commit, as it does for git, and by its files once they differ from that. */
async function submoduleId(top: string, path: string): Promise<string | undefined> {
  if (!lookAt(top, `${path}/.git`)) return undefined;
  const content = await CheckoutContent.read(join(top, fromBytes(path)));
  return content.status.changed.length > 0 ? content.digest({ folder: '', glob: '' }) : content.status.commit;
}

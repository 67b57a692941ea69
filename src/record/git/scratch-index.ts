import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import type { CheckoutContent } from './content';
import { eachRecord, fromBytes, gitBytes } from './status';

export interface FileChange {
  /** From the top of the checkout. */
  path: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** The earlier path of a renamed file. */
  from?: string;
  /** Git's ids of the two sides. */
  before?: string;
  after?: string;
  /** Absent for a binary file. */
  lines?: { added: number; removed: number };
  submodule: boolean;
}

const statuses: Record<string, FileChange['status']> = { A: 'added', D: 'deleted', R: 'renamed' };
const unlessZeros = (id = ''): string | undefined => (/[^0]/.test(id) ? id : undefined);

/** Settings under which even a second index would write into the repository, or leave files out. */
const plainIndex = ['core.splitIndex=false', 'core.sparseCheckout=false', 'index.sparse=false', 'core.safecrlf=false'];

/** Builds and compares trees in an index of its own, so that the person's is never touched. */
export class ScratchIndex {
  private constructor(
    private readonly top: string,
    private readonly env: Record<string, string>,
  ) {}

  /** New objects vanish afterwards, unless they are to be kept in the repository. */
  static async use<T>(top: string, objects: 'kept' | 'dropped', work: (index: ScratchIndex) => Promise<T>): Promise<T> {
    const folder = await mkdtemp(join(tmpdir(), 'mosaic-goals-index-'));
    try {
      const env: Record<string, string> = { GIT_INDEX_FILE: join(folder, 'index') };
      if (objects === 'dropped') {
        const own = resolve(top, fromBytes(await gitBytes(top, ['rev-parse', '--git-path', 'objects'])).trim());
        env.GIT_ALTERNATE_OBJECT_DIRECTORIES = own.includes(delimiter) ? JSON.stringify(own) : own;
        await mkdir((env.GIT_OBJECT_DIRECTORY = join(folder, 'objects')));
      }
      return await work(new ScratchIndex(top, env));
    } finally {
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  /** The tree of a checkout as it stands, uncommitted changes included. */
  async treeOf({ status: { commit, changed } }: CheckoutContent): Promise<string> {
    if (commit && changed.length === 0) return (await this.#git(['rev-parse', `${commit}^{tree}`])).trim();
    await this.#git(['read-tree', commit ?? '--empty']);
    await this.#git(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], changed);
    return (await this.#git(['write-tree'])).trim();
  }

  async emptyTree(): Promise<string> {
    return (await this.#git(['hash-object', '-t', 'tree', '--stdin'])).trim();
  }

  /** `tree`, with each file that differs between two commits as the later of them has it, but for those `kept`. */
  async overlay(tree: string, earlier: string, later: string, kept: ReadonlySet<string>): Promise<string> {
    // `:100644 100644 e69de29… 8c7e5a6… M`, then the path.
    const fields = (await this.#git(['diff-tree', '-r', '-z', '--no-renames', earlier, later])).split('\0');
    const entries = fields.flatMap((field, at) => {
      const [, mode, , id] = field.split(' ');
      const path = fields[at + 1] ?? '';
      return at % 2 === 0 && id && !kept.has(path) ? `${mode} ${id}\t${path}` : [];
    });
    await this.#git(['read-tree', tree]);
    await this.#git(['update-index', '-z', '--index-info'], entries);
    return (await this.#git(['write-tree'])).trim();
  }

  async compare(before: string, after: string): Promise<FileChange[]> {
    const fields: string[] = [];
    const output = await this.#git(['diff-tree', '-r', '-z', '-M', '--raw', '--numstat', before, after]);
    await eachRecord(output, (field) => fields.push(field));
    const changes: FileChange[] = [];
    let at = 0;
    const nextPath = (): string => fromBytes(fields[at++] ?? '');
    while (fields[at]?.startsWith(':')) {
      const [oldMode, newMode, oldId, newId, letter = ''] = (fields[at++] ?? '').slice(1).split(' ');
      const status = statuses[letter.charAt(0)] ?? 'modified';
      const from = status === 'renamed' ? { from: nextPath() } : {};
      const sides = { before: unlessZeros(oldId), after: unlessZeros(newId) };
      changes.push({ ...from, path: nextPath(), status, ...sides, submodule: [oldMode, newMode].includes('160000') });
    }
    // The counts follow in the same order: `3\t1\tpath`, or with the two paths of a rename as fields of their own.
    for (const change of changes) {
      const [added = '-', removed] = (fields[at] ?? '').split('\t');
      at += change.from === undefined ? 1 : 3;
      if (added !== '-') change.lines = { added: Number(added), removed: Number(removed) };
    }
    return changes;
  }

  /** A unified diff that leaves out some folders. */
  async patch(before: string, after: string, without: string[]): Promise<string> {
    const excluded = without.map((path) => `:(exclude,literal)${path}`);
    const args = ['-c', 'core.quotePath=false', 'diff-tree', '-r', '-M', '--patch', before, after, '--', ...excluded];
    return fromBytes(await this.#git(args));
  }

  #git(args: string[], records: string[] = []): Promise<string> {
    const input = Buffer.from(records.map((record) => `${record}\0`).join(''), 'latin1');
    return gitBytes(this.top, [...plainIndex.flatMap((setting) => ['-c', setting]), ...args], { env: this.env, input });
  }
}

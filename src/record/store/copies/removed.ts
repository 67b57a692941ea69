import { join } from 'node:path';
import type { Checkout } from '../../git/checkouts';
import { gitTextNow } from '../../git/run';
import type { Place } from '../../model/place';
import { exists, statOf } from '../paths';
import type { Family } from './places';

/** Git's answers by question. Each question names the state of the checkouts that it is about. */
export type Answers = Map<string, string>;

const answered: Answers = new Map();
const mostAnswers = 1000;

/** Changes with each commit, switch or reset. */
const stampOf = ({ gitDir }: Checkout): string =>
  ['HEAD', 'logs/HEAD', 'index'].map((name) => statOf(join(gitDir, name))?.ctimeMs).join();

const headOf = ({ gitDir, isMain }: Checkout): string =>
  isMain ? 'main-worktree/HEAD' : `worktrees/${gitDir.split(/[\\/]/).at(-1)}/HEAD`;

function ask(answers: Answers, root: string, about: Checkout[], args: string[]): string[] {
  const question = [root, ...about.map(stampOf), ...args].join('\n');
  const answer = answers.get(question) ?? gitTextNow(root, ['--literal-pathspecs', ...args]);
  if (answers.size > mostAnswers) answers.clear();
  if (answer !== undefined) answers.set(question, answer);
  return answer?.split('\0') ?? [];
}

/**
 * Of the goals that another checkout has and the host's lacks, those that are new there. The rest were removed, here
 * or in the main checkout: its last commit still has them, or it has touched them since that checkout branched off.
 */
export function withoutRemoved(family: Family, from: Checkout, places: Place[], answers = answered): Place[] {
  const { own } = family.repository;
  const judges = family.roots.filter(
    ({ checkout }) => checkout !== from && !checkout.fault && (checkout === own || checkout.isMain),
  );
  return judges.reduce((left, { root, checkout }) => {
    const missing = left.filter(({ path }) => !exists(join(root, path)));
    if (missing.length === 0) return left;
    const parents = [...new Set(missing.map(({ path }) => path.replace(/[^/]*$/, '') || '.'))];
    const since = ['HEAD', `^${headOf(from)}`, '--'];
    const log = ['log', '-z', '--format=', '--name-only', '--relative', '--no-renames', '--full-history'];
    const known = [
      ...ask(answers, root, [checkout], ['ls-tree', '-z', '--name-only', 'HEAD', '--', ...parents]),
      ...ask(answers, root, [checkout, from], [...log, '--no-show-signature', ...since, ...parents]),
    ].map((file) => `${file}/`.normalize());
    const isRemoved = ({ path }: Place): boolean => known.some((file) => file.startsWith(`${path}/`.normalize()));
    return left.filter((place) => !missing.includes(place) || !isRemoved(place));
  }, places);
}

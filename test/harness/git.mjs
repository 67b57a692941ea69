import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Keeps the person's own configuration, hooks and repository out of a test. */
function isolated() {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  return { ...Object.fromEntries(inherited), GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1', LC_ALL: 'C' };
}

/** Runs git in a folder and returns what it printed. Throws if it fails. */
export const git = (folder, ...args) =>
  execFileSync('git', ['-C', folder, ...args], { env: isolated(), encoding: 'utf8', stdio: 'pipe' }).trimEnd();

/** As `git`, for a step that may fail, such as a merge: gives `{ status, stdout, stderr }`. */
export const tryGit = (folder, ...args) =>
  spawnSync('git', ['-C', folder, ...args], { env: isolated(), encoding: 'utf8' });

/** In the repository's own configuration, so that they also hold for the git that the product starts. */
const settings = `[user]
\tname = Test
\temail = test@example.invalid
[commit]
\tgpgsign = false
[core]
\tautocrlf = false
\teditor = true
\texcludesFile = /dev/null
\tfsync = none
[gc]
\tauto = 0
[maintenance]
\tauto = false
`;

export function commitAll(folder, message = 'Work') {
  git(folder, 'add', '--all');
  git(folder, 'commit', '--quiet', '--allow-empty', '--message', message);
}

/** Makes a folder a repository on branch `main`, with all that it holds committed. Returns the folder. */
export function initRepository(folder) {
  git(folder, 'init', '--quiet', '--template=', '--initial-branch=main');
  appendFileSync(join(folder, '.git', 'config'), settings);
  commitAll(folder, 'Start');
  return folder;
}

/** Adds a worktree on a new branch, by default beside the checkout as `wt-<branch>`. Returns its folder. */
export function addWorktree(checkout, branch, folder = join(dirname(checkout), `wt-${branch.replaceAll('/', '-')}`)) {
  git(checkout, 'worktree', 'add', '--quiet', '-b', branch, folder);
  return folder;
}

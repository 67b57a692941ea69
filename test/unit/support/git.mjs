import { initRepository } from '../../harness/git.mjs';
import { scratchWorkspace } from './workspace.mjs';

export { addWorktree, commitAll, git, initRepository, tryGit } from '../../harness/git.mjs';

/** A `scratchWorkspace` that is a real repository on `main`. Worktrees added beside it are removed with it. */
export const scratchRepository = (options, whenFinished) => initRepository(scratchWorkspace(options, whenFinished));

import type { Review, ReviewedFile } from './review';

export const shortCommit = (commit: string): string => commit.slice(0, 7);

function describeOrigin({ kind, commit }: Review['origin']): string {
  const at = commit ? shortCommit(commit) : 'before the first commit';
  return {
    start: `the goal's start (${at})`,
    record: `the commit that added the goal (${at})`,
    head: `the last commit (${at}), as the goal is not committed and its start is not known`,
    verdict: 'the last verdict',
    'verdict-commit': `the commit of the last verdict (${at}), as git no longer has what was uncommitted then`,
  }[kind];
}

/** What a review compares, and what that leaves in doubt. */
export function describeRange({ origin, branch, commit, main, end, files }: Review): string {
  const head = [branch, commit && (branch ? `(${shortCommit(commit)})` : shortCommit(commit))]
    .filter(Boolean)
    .join(' ');
  const uncommitted = files.some((file) => file.uncommitted) ? ', with uncommitted changes' : '';
  const leftOut = main?.leftOut ? ` What came from ${main.name}, up to ${shortCommit(main.leftOut)}, is left out.` : '';
  const to = end === 'approval' ? `the files as they were approved (at ${head})` : head || 'the working tree';
  const later = end === 'later' && files.length > 0 ? ' What changed after the goal was satisfied is shown too.' : '';
  const gap = origin.uncertain ? ' This repository lacks earlier commits, so some of the work may be missing.' : '';
  return `From ${describeOrigin(origin)} to ${to}${uncommitted}.${leftOut}${later}${gap}`;
}

export const describeLines = ({ lines }: Pick<ReviewedFile, 'lines'>): string =>
  lines ? `+${lines.added} -${lines.removed}` : 'binary';

/** "3 files changed, +20 -4, 1 outside the scope" */
export function describeFiles({ files }: Review): string {
  if (files.length === 0) return 'No file changed';
  const sum = (side: 'added' | 'removed'): number =>
    files.reduce((total, { lines }) => total + (lines?.[side] ?? 0), 0);
  const outside = files.filter(({ outsideScope }) => outsideScope).length;
  return [
    `${files.length} ${files.length === 1 ? 'file' : 'files'} changed`,
    describeLines({ lines: { added: sum('added'), removed: sum('removed') } }),
    ...(outside > 0 ? [`${outside} outside the scope`] : []),
  ].join(', ');
}

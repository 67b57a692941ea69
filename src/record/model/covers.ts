/** The path of a pin on every file of the checkout, but for ignored files and goal folders. */
export const wholeCheckout = '(checkout)';
/** The path of a pin on which files the goal's own branch changes. */
export const branchChanges = '(branch)';

/** Brackets are left literal, since frameworks name files `[id].tsx`. */
const wildcard = /[*?{]/;

/** A pin on many files: `src/`, `src/**` or one of the two above. */
export const isFileSet = (path: string): boolean =>
  path === wholeCheckout || path === branchChanges || path.endsWith('/') || wildcard.test(path);

/** Parts a pattern into its fixed folder and the rest: `src/api/*.ts` into `src/api/` and `*.ts`. */
export function splitPattern(pattern: string): { folder: string; glob: string } {
  const first = pattern.search(wildcard);
  const end = pattern.lastIndexOf('/', first < 0 ? undefined : first) + 1;
  return { folder: pattern.slice(0, end), glob: pattern.slice(end) };
}

/** `**` with its slash, `*`, `?`, a choice such as `{ts,tsx}`, or one character to take literally. */
const globPart = /(?:\*\*\/)+|\*+|\?|\{([^{}]*)\}|[.+^$()|[\]{}\\]/g;

const sourceOf = (glob: string): string =>
  glob.replace(globPart, (part: string, choices: string | undefined) => {
    if (choices !== undefined) return `(?:${choices.split(',').map(sourceOf).join('|')})`;
    if (part.endsWith('/')) return '(?:.*/)?';
    if (part.startsWith('*')) return part === '*' ? '[^/]*' : '.*';
    return part === '?' ? '[^/]' : `\\${part}`;
  });

/** Tests what follows the first `offset` characters of a path. A final slash takes all that lies below. */
export function globMatcher(glob: string, offset = 0): (path: string) => boolean {
  if (glob === '' || glob === '**') return () => true;
  const pattern = new RegExp(sourceOf(glob) + (glob.endsWith('/') ? '' : '$'), 'ys');
  return (path) => {
    pattern.lastIndex = offset;
    return pattern.test(path);
  };
}

/** A pin's path as a person would say it. */
export const describeCover = (path: string): string =>
  path === wholeCheckout ? 'the checkout' : path === branchChanges ? 'the list of changed files' : path;

import { globMatcher, isFileSet } from '../model/covers';

/** What a scope says in paths. Folders end with a slash. */
export interface ScopePaths {
  /** Every allowed path that it names. */
  named: string[];
  /** It allows those and nothing else. False where any part of it is prose. */
  complete: boolean;
  excluded: string[];
}

/** What is at a path of the workspace, or was before the work removed it. */
export type KindOf = (path: string) => 'file' | 'folder' | undefined;

/** `Allowed:`, `**Out of scope:**` */
const allowedLabel = /\b(?:allowed|in[ -]scope|includes?d?)\W{0,2}:/i;
const excludedLabel = /\b(?:exclu(?:ded|des|ding|sions?)|except|out[ -]of[ -]scope|not allowed)\b\W{0,2}:?/i;
/** `; no new dependencies`, `, but not db/`, `. Do not touch db/` */
const prohibition = /(?<=^|[\n.;,(]|\bbut)\s*(?:but\s+)?(?:do not|don't|not|never|nothing|no)\b/i;

/** The words that may stand beside a path and add nothing to it, as in "only files under src/ may be changed". */
const filler =
  /^(?:only|just|all|any|everything|the|files?|folders?|director(?:y|ies)|in|under|inside|to|may|can|be|edit(?:s|ed)?|change[sd]?|touch(?:ed)?|modify|write|create|but|\W*)$/i;

function pathOf(word: string, kindOf: KindOf): string | undefined {
  // Quotes, brackets and closing punctuation; a star is a wildcard only beside a slash or an extension.
  const path = word
    .replace(/^[`"'[]+|[`"'\].:]+$/g, '')
    .replaceAll('\\', '/')
    .replace(/^\.\//, '');
  if (!/[\p{L}\p{N}]/u.test(path) || /^(?:[a-z]+:|~)?\//i.test(path)) return undefined;
  if (isFileSet(path)) return /[/.]/.test(path) ? path : undefined;
  const kind = kindOf(path);
  if (kind) return kind === 'folder' ? `${path}/` : path;
  // "and/or" and "Node.js" only look like paths. One that is yet to be written at least starts in a folder that exists.
  if (!path.includes('/')) return undefined;
  if (/\.\w+$/.test(path)) return path;
  return kindOf(path.slice(0, path.indexOf('/'))) === 'folder' ? `${path}/` : undefined;
}

/** The items of a list, each with its paths and whether it says anything else. */
function itemsOf(text: string, kindOf: KindOf): { paths: string[]; isProse: boolean }[] {
  return text
    .replace(/\s\([^()]*\)/g, '')
    .split(/[;\n]|,(?![^{]*\})|\.\s|\s(?:and|or)\s/)
    .map((item) => {
      const words = (item.match(/`[^`]+`|"[^"]+"|\S+/g) ?? []).filter((word) => !filler.test(word.replace(/\.$/, '')));
      const paths = words.flatMap((word) => pathOf(word, kindOf) ?? []);
      return { paths, isProse: paths.length < words.length };
    });
}

/** Reads the paths out of a scope. Nothing is inferred from prose: "src/a.py and its tests" names one and is incomplete. */
export function scopePaths(scope: string, kindOf: KindOf): ScopePaths {
  const marks = new RegExp(`(${excludedLabel.source}|${prohibition.source})|(${allowedLabel.source})`, 'gi');
  const parts = { allowed: '', excluded: '' };
  let [side, from]: [keyof typeof parts, number] = ['allowed', 0];
  for (const mark of scope.matchAll(marks)) {
    parts[side] += `${scope.slice(from, mark.index)}\n`;
    [side, from] = [mark[1] === undefined ? 'allowed' : 'excluded', mark.index + mark[0].length];
  }
  parts[side] += scope.slice(from);
  const allowed = itemsOf(parts.allowed, kindOf);
  const named = [...new Set(allowed.flatMap(({ paths }) => paths))];
  return {
    named,
    complete: named.length > 0 && !allowed.some(({ isProse }) => isProse),
    excluded: itemsOf(parts.excluded, kindOf).flatMap(({ paths, isProse }) => (isProse ? [] : paths)),
  };
}

/** Tests a path against folders, files and globs. `*.md` matches in any folder. */
export function anyOf(patterns: readonly string[]): (path: string) => boolean {
  const tests = patterns.map((each) => globMatcher(isFileSet(each) && !each.includes('/') ? `**/${each}` : each));
  return (path) => tests.some((matches) => matches(path));
}

export function outsideScope({ named, complete, excluded }: ScopePaths): (path: string) => boolean {
  const [isAllowed, isExcluded] = [anyOf(named), anyOf(excluded)];
  return (path) => isExcluded(path) || (complete && !isAllowed(path));
}

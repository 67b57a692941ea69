/** Something in a text that can be opened. `start` and `end` cover its whole spelling, link markup included. */
export interface Pointer {
  kind: 'file' | 'url';
  /** A path as written, perhaps with a `#fragment`; or an http(s) address. */
  target: string;
  label: string;
  start: number;
  end: number;
}

const link = String.raw`\[(?<label>[^\[\]\n]{1,300})\]\((?:<(?<wrapped>[^<>\n]{1,1000})>|(?<href>[^()\n]{1,1000}))\)`;
const address = String.raw`(?<url>https?://[^\s<>"'\x60]{1,2000})`;
const quoted = String.raw`[\x60"](?<quoted>(?:[^\x60"\n/]{1,200}/){1,30}[^\x60"\n/]{1,200}\.[A-Za-z]\w{0,7})[\x60"]`;
const word = String.raw`(?<word>(?:[A-Za-z]:\\)?[\p{L}\p{M}\p{N}_.~@+#%/\\*-]+)`;
const candidates = new RegExp([link, address, quoted, word].join('|'), 'gu');
const fileLike = /^[^*#]*[\p{L}\p{N}_]\.[A-Za-z]\w{0,7}(?:#[^#]*)?$/u;
const hasScheme = /^[a-z][a-z\d+.-]+:/i;

function withoutClosingPunctuation(text: string): string {
  let end = text.length;
  while (end > 0 && '.,;:)]!?'.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** The links, addresses and file names in a text. Other schemes, `command:` among them, are never pointers. */
export function findPointers(text: string): Pointer[] {
  const pointers: Pointer[] = [];
  if (!/[./]|\]\(/.test(text)) return pointers;
  for (const { groups = {}, index: start, 0: written } of text.matchAll(candidates)) {
    const bare = groups.url ?? groups.word;
    const target = bare ? withoutClosingPunctuation(bare) : (groups.wrapped ?? groups.href ?? groups.quoted ?? '');
    const kind = /^https?:\/\//i.test(target) ? 'url' : 'file';
    if (kind === 'file' && (hasScheme.test(target) || target.startsWith('#'))) continue;
    if (groups.word && (target.length > 1000 || /^(?:e\.g|i\.e)$/i.test(target) || !fileLike.test(target))) continue;
    pointers.push({
      kind,
      target,
      label: groups.label ?? target,
      start,
      end: start + (bare ? target : written).length,
    });
  }
  return pointers;
}

/** A path spelled so that `findPointers` finds all of it. */
export function spellPath(path: string): string {
  const link = `[${path.replace(/[[\]]/g, '')}](${/[\s()]/.test(path) ? `<${path}>` : path})`;
  return findPointers(path)[0]?.target === path ? path : link;
}

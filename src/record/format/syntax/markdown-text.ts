import { idPattern, leadingId } from '../../model/ids';
import { isKnownLabel, keyOf } from './labels';

/** "\\*", "&amp;", "`code`", "<!-- remark -->" */
const inert = String.raw`\\[!-/:-@\[-\x60{-~]|&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]{2,30});|\x60[^\x60\n]{1,2000}\x60|<!--[^<>]{0,2000}-->`;
/** Also "<br>", "<a@example.com>", "<https://example.com>" and a wrapped line. */
const encoded = new RegExp(
  String.raw`${inert}|<br ?/?>|<((?:https?://|[\w.+-]+@)[^\s<>]+)>|(?<![ \t])[ \t]*(?:\r\n?|\n)[ \t>]*`,
  'g',
);
/** Also "[a link](file.md)". */
const opaque = new RegExp(String.raw`${inert}|\[[^[\]\n]{0,300}\]\([^()\n]{1,1000}\)`, 'g');
const entities = new Map(
  Object.entries({
    amp: '&',
    lt: '<',
    gt: '>',
    quot: '"',
    apos: "'",
    nbsp: '\u00A0',
    ndash: '–',
    mdash: '—',
    rarr: '→',
  }),
);

/** What Markdown source says: escapes resolved, wrapped lines joined, and other inline markup left as written. */
export function decode(raw: string): string {
  if (!/[\\&<\r\n]/.test(raw)) return raw;
  return raw.replace(encoded, (match, address?: string) => {
    if (match.startsWith('\\')) return match.slice(1);
    if (match.startsWith('`')) return match;
    if (match.startsWith('<')) return address ?? (match.startsWith('<!') ? '' : '\n');
    if (!match.startsWith('&')) return ' ';
    if (!match.startsWith('&#')) return entities.get(match.slice(1, -1)) ?? match;
    const code = Number(`0${match.slice(2, -1)}`);
    return code <= 0x10ffff ? String.fromCodePoint(code) : match;
  });
}

/** Stands in for a character that must not count as structure. */
export const hidden = '\uFFFC';

/** Text that was copied from a web page has no-break spaces, which part words as any other does. */
export const respaced = (text: string): string => (text.includes('\u00A0') ? text.replaceAll('\u00A0', ' ') : text);

/** The same length of text with escapes, code and link targets blotted out, so that they never count as structure. */
export const blot = (raw: string): string => respaced(/[\\&`<[]/.test(raw) ? raw.replace(opaque, blotted) : raw);

const blotted = (match: string): string =>
  match.startsWith('`') ? match.replace(/[;:,.|()[\]"'?]/g, hidden) : hidden.repeat(match.length);

const needsEscape = new RegExp(
  [
    // A link to a file and a word of code read well as they are: "[log](logs/a.log)", "`npm test`".
    String.raw`(?<live>(?<!!)\[[\p{L}\d_./ -]+\]\((?:(?:https?://)?[\p{L}\d_./#%-]+|<[\p{L}\d_./ -]+>)\)|\x60[\w./=+@-]+(?: [\w./=+@-]+)*\x60)`,
    String.raw`(?<numeric>^\s|\s$|\\$|[^\P{Cc}\n]|[\p{Cs}\p{Zl}\p{Zp}\u00A0\uFEFF\uFFFC])`,
    String.raw`(?<lineBreak>\n)`,
    // Markup, and an underscore unless it is inside a word.
    String.raw`[\\\x60*\[\]<|~]|&(?=#|\w{2,30};)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])`,
    // What would open a block, or be taken for a separator after a label or a state.
    String.raw`^[!-/:-@{}^]|#$|(?<=^\d{1,9})[.)]`,
    // What would start another labelled part or another item.
    String.raw`[;.!?](?=\s+(?:(?<label>[\p{L}\p{N} _/-]{1,40})[:：]|${idPattern}))`,
    String.raw`(?<lead>^[—–·。：]|[·；•](?=\s*[\p{L}\p{N} _/-]{1,40}[:：]))`,
  ].join('|'),
  'gu',
);

/** ", owner:" */
const labelInSentence = /(?:[,—–]\s+|\()(\p{L}[\p{L} _/-]{0,30})[:：]/gu;
const escapedColon = (endingInColon: string): string => (endingInColon.endsWith(':') ? '\\:' : '&#65306;');

/**
 * Text as one line of Markdown that `decode` turns back into exactly that text, wherever it is placed.
 * At the start of a line any words before a colon would be a label; elsewhere only those that we know.
 */
export function encode(text: string, startsLine = false): string {
  // A bracket left open would pair up with one in the next value.
  const unpaired = /[()]/.test(text.replace(/\([^()]*\)/g, ''));
  return text
    .replace(
      needsEscape,
      (match, live?: string, numeric?: string, lineBreak?: string, label?: string, lead?: string) => {
        if (live || (label && !isKnownLabel(keyOf(label)) && !leadingId(label.trim()))) return match;
        if (numeric ?? lead) return `&#${match.codePointAt(0)};`;
        return lineBreak ? '<br>' : `\\${match}`;
      },
    )
    .replace(labelInSentence, (match, label: string) =>
      isKnownLabel(keyOf(label)) ? `${match.slice(0, -1)}${escapedColon(match)}` : match,
    )
    .replace(/[()]/g, (bracket, at: number, all: string) =>
      unpaired && all[at - 1] !== '\\' ? `\\${bracket}` : bracket,
    )
    .replace(/^([^:：\\]{1,44})([:：])/, (match, label: string, colon: string) => {
      if (!startsLine && !isKnownLabel(keyOf(label))) return match;
      return label + escapedColon(colon);
    });
}

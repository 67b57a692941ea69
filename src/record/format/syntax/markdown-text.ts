import { idPattern, leadingId } from '../../model/ids';
import { wordKey } from '../../model/vocabulary';
import { isKnownLabel } from './labels';
import { markdown } from './markdown-blocks';

const escaped = String.raw`\\[!-/:-@\[-\x60{-~]`;
const entity = String.raw`&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]{2,30});`;
const codeSpan = '`[^`\\n]{1,2000}`';
const comment = String.raw`<!--[^<>]{0,2000}-->`;
const encoded = new RegExp(
  String.raw`${escaped}|${entity}|${codeSpan}|${comment}|<br ?/?>|(?<![ \t])[ \t]*(?:\r\n?|\n)[ \t>]*`,
  'g',
);
const opaque = new RegExp(
  String.raw`${escaped}|${entity}|${codeSpan}|${comment}|\[[^[\]\n]{0,300}\]\([^()\n]{1,1000}\)`,
  'g',
);

/** What Markdown source says: escapes resolved, wrapped lines joined, and other inline markup left as written. */
export function decode(raw: string): string {
  return raw.replace(encoded, (match) => {
    if (match.startsWith('\\')) return match.slice(1);
    if (match.startsWith('`')) return match;
    if (match.startsWith('<')) return match.startsWith('<!') ? '' : '\n';
    if (!match.startsWith('&')) return ' ';
    if (!match.startsWith('&#')) return markdown.utils.unescapeAll(match);
    // The library refuses control characters, which typed text may hold.
    const code = Number(match.slice(2, -1).replace(/^x/i, '0x'));
    return code <= 0x10ffff ? String.fromCodePoint(code) : match;
  });
}

/** Stands in for a character that must not count as structure. */
export const hidden = '\uFFFC';

/** The same length of text with escapes, code and link targets blotted out, so that they never count as structure. */
export const blot = (raw: string): string =>
  raw.replace(opaque, (match) =>
    match.startsWith('`') ? match.replace(/[;:,.|()[\]"'?]/g, hidden) : hidden.repeat(match.length),
  );

const needsEscape = new RegExp(
  [
    String.raw`(?<numeric>^\s|\s$|\\$|[^\P{Cc}\n]|[\p{Cs}\p{Zl}\p{Zp}\uFEFF\uFFFC])`,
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
    .replace(needsEscape, (match, numeric?: string, lineBreak?: string, label?: string, lead?: string) => {
      if (label && !isKnownLabel(wordKey(label)) && !leadingId(label.trim())) return match;
      if (numeric ?? lead) return `&#${match.codePointAt(0)};`;
      return lineBreak ? '<br>' : `\\${match}`;
    })
    .replace(labelInSentence, (match, label: string) =>
      isKnownLabel(wordKey(label)) ? `${match.slice(0, -1)}${escapedColon(match)}` : match,
    )
    .replace(/[()]/g, (bracket, at: number, all: string) =>
      unpaired && all[at - 1] !== '\\' ? `\\${bracket}` : bracket,
    )
    .replace(/^([^:：\\]{1,44})([:：])/, (match, label: string, colon: string) => {
      if (!startsLine && !isKnownLabel(wordKey(label))) return match;
      return label + escapedColon(colon);
    });
}

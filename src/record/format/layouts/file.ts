import type { FileRole } from '../../model/fields';
import { type Problem, problem } from '../../model/problem';
import { parseMarkdown } from '../syntax/markdown';
import { emptyAt, type MapNode, mapUnder } from '../syntax/nodes';
import { LimitExceeded, type Yaml } from '../syntax/reading';
import { Source, type Span } from '../syntax/source';
import { parseYaml } from '../syntax/yaml';
import { layouts } from './table';
import { findUnfenced, isNestedKey, pairOn } from './unfenced-yaml';

export interface FileText {
  /** Relative to the open folder, with forward slashes. */
  file: string;
  text: string;
}

/** Its problems count only if it turns out to hold part of the record. */
export interface YamlBlock extends Yaml {
  kind: 'front-matter' | 'fence' | 'file' | 'unfenced';
}

export interface ParsedFile {
  source: Source;
  /** The whole file. YAML blocks are among its descendants. */
  root: MapNode;
  blocks: YamlBlock[];
  /** What keeps the whole file from being read or written. */
  fatal?: Problem;
}

/** Where YAML stands in a file. `span` takes in the marks around it. */
interface Embedded {
  kind: YamlBlock['kind'];
  content: Span;
  span: Span;
}

const yamlLanguages = new Set(['yaml', 'yml', 'json', 'jsonc', 'jsonl', 'ndjson']);
const isRule = (line: string): boolean => line.trimEnd() === '---';
const isBlank = (line: string): boolean => /^\s*(?:<!--.*-->\s*)?$/.test(line);

function opensAsYaml(source: Source, from: number): boolean {
  const first = source.findLine(from, (line) => !isBlank(line) && !isRule(line) && !line.trimStart().startsWith('#'));
  const { key, isItem, isLower } = pairOn(source.line(first));
  // A Markdown bullet can look like "- key: value" too; in YAML the item goes on with further keys.
  if (isItem) return isLower && isNestedKey(pairOn(source.line(first + 1)));
  return key !== '' || /^\s*(?:- \{|\{\s*(?:"|$))/.test(source.line(first));
}

const openingYaml = layouts<[Source], Embedded>({
  /** "---", "id: g", "---", perhaps beneath a title. */
  frontMatter(source) {
    const from = source.findLine(0, (line) => !isBlank(line) && !line.startsWith('# '));
    if (!isRule(source.line(from)) || !opensAsYaml(source, from + 1)) return undefined;
    const to = source.findLine(from + 1, (line) => isRule(line) || line.trimEnd() === '...');
    const content = { start: source.lineStart(from + 1), end: source.lineStart(to) };
    const span = { start: source.lineStart(from), end: source.lineEnd(to) };
    return to < source.lineCount && { kind: 'front-matter', content, span };
  },
  /** "id: g" and so on to the end, with no heading, fence, table or bold line, and no run of records with one key. */
  wholeFile(source) {
    const from = source.findLine(0, (line) => !isBlank(line));
    if (!opensAsYaml(source, from) || /^(?:#{2,6}\s|```|~~~|\||={3,}\s*$|(?:- )?\*[*\s])/m.test(source.text))
      return undefined;
    const first = source.findLine(from, (line) => !isBlank(line) && !isRule(line) && !line.startsWith('#'));
    const { key, indent } = pairOn(source.line(first));
    const repeats =
      key !== '' &&
      indent === 0 &&
      ['\n', '\n---'].some((gap) => source.text.includes(`${gap}${source.eol}${key}:`, source.lineStart(first)));
    const span = { start: source.lineStart(from), end: source.text.length };
    return !repeats && { kind: 'file', content: span, span };
  },
});

/** Rules above and below a file's only unfenced YAML belong to it, as those of front matter do. */
function unfenced(source: Source, content: Span, isAlone: boolean): Embedded {
  const [above, below] = [source.lineAt(content.start) - 1, source.lineAt(content.end)];
  const isRuled = isAlone && above >= 0 && isRule(source.line(above)) && isRule(source.line(below));
  const span = isRuled
    ? { start: source.lineStart(above), end: source.lineEnd(below) }
    : source.trim(content.start, content.end);
  return { kind: 'unfenced', content, span };
}

/** Bullets that only look like YAML, and do not parse cleanly as it. An entry's pasted text is no fault of its form. */
const isMarkdownList = (role: FileRole, source: Source, { root, problems }: YamlBlock): boolean =>
  role !== 'goal' &&
  problems.some(({ code }) => role === 'tasks' || code === 'yaml-syntax') &&
  /^[ \t]*- /m.test(source.slice(root.span));

function parseTree(role: FileRole, source: Source): Pick<ParsedFile, 'root' | 'blocks'> {
  const read = ({ kind, content, span }: Embedded): YamlBlock => {
    const { root, problems, comments } = parseYaml(source, content);
    return { kind, root: Object.assign(root, { span }), problems, comments };
  };
  const opening = openingYaml(source);
  const isAll = opening?.kind === 'file' || (opening && role === 'goal');
  const runs = isAll ? [] : findUnfenced(source, role, opening ? [opening.span] : []);
  const loose = runs.map((run) => read(unfenced(source, run, !opening && runs.length === 1)));
  const blocks = [
    ...(opening ? [read(opening)] : []),
    ...loose.filter((block) => !isMarkdownList(role, source, block)),
  ];
  const placed = blocks.map(({ root }) => root);
  const root = parseMarkdown(source, placed, (content, language, span) => {
    const isYaml = language
      ? yamlLanguages.has(language.split(' ')[0] ?? '')
      : opensAsYaml(source, source.lineAt(content.start));
    return isYaml ? blocks[blocks.push(read({ kind: 'fence', content, span })) - 1]?.root : undefined;
  });
  return { root, blocks };
}

function findConflictMarker(source: Source): Problem | undefined {
  const marker = /^\uFEFF?(?:<{7}|>{7})(?: .*)?$/m.exec(source.text);
  if (!marker) return undefined;
  const location = source.locate({ start: marker.index, end: marker.index + marker[0].length });
  const message = 'This file has an unfinished merge. Resolve the conflict and remove the markers.';
  return problem('conflict-markers', location, message);
}

/** Any of the three files as a tree. Never throws on bad text. */
export function parseFile(role: FileRole, { file, text }: FileText, linesBefore = 0): ParsedFile {
  const source = new Source(file, text, linesBefore);
  try {
    return { source, ...parseTree(role, source), fatal: findConflictMarker(source) };
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    const fatal = problem('limit-exceeded', source.locate({ start: error.offset, end: error.offset }), error.message);
    return { source, root: mapUnder(emptyAt('markdown', 0), []), blocks: [], fatal };
  }
}

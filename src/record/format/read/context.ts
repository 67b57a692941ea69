import { isNothing } from '../../model/vocabulary';
import { propsOf, shapeOf } from '../layouts/props';
import { contextLabels, ownershipLabels } from '../syntax/labels';
import { bare, headOf, membersOf, type Node, partOf, type Scalar, textOf } from '../syntax/nodes';

/** "/srv", "~/code", "C:\code", "\\server" */
const absolute = String.raw`(?:[A-Za-z]:[\\/]|~?/|\\\\)`;
const [wholePath, quotedPath, barePath] = [
  new RegExp(`^${absolute}`),
  new RegExp(String.raw`[\x60"'](${absolute}[^\x60"'\n]{1,1000})[\x60"']`),
  new RegExp(String.raw`(?<![^\s(=])${absolute}[^\s,;·|)][^,;·|)\n]{0,1000}`),
];
/** "/srv/app. Then", "/srv/app (main)", "/srv/app session 4" */
const afterPath = /\.(?:\s|$)|\s(?:[(—–-]|(?:session|project|execution|agent)\b)/i;

/** A YAML key of its own holds its value whole. */
const hasOwnKey = (node: Node): node is Scalar =>
  node.kind === 'scalar' && node.syntax === 'yaml' && node.form !== 'part';

/** The absolute path that `context` gives for the workspace. */
export function readWorkspace(context: Node | undefined, workspace: Node | undefined): string {
  const labelled = workspace ?? (context && propsOf(context, contextLabels).found.workspace);
  const text = textOf(labelled ?? context);
  if (labelled && hasOwnKey(labelled) && wholePath.test(text)) return text;
  return quotedPath.exec(text)?.[1] ?? barePath.exec(text)?.[0].split(afterPath)[0]?.trim() ?? '';
}

/** "sole writer is ", "agent: ". In "agent, sole writer" and "agent is the writer" the agent has no other name. */
const role =
  /^(?:the )?(?:(?:sole|only|single|assigned) )?(?:writer(?: is|[:,=])? +|agent(?: is|[:=])? +(?!is |the |only|sole|\()|writer=|agent=)/i;
/** "a, sole writer", "a (main)", "a is the only writer" */
const afterName = /[,;(·|\n]|\.(?:\s|$)|\s(?:[—–-]\s|(?:is|as|in|at|on|only|sole|writes|workspace)\b)/i;

/** The name that a text opens with. */
function firstName(node: Node): Scalar | undefined {
  const first = [node, ...membersOf(node).filter(({ label }) => !label)].map(headOf).find(({ raw }) => raw);
  if (!first) return undefined;
  const shape = shapeOf(first).slice(0, 200);
  const start = role.exec(shape)?.[0].length ?? 0;
  const text = bare(first.raw.slice(start, start + (afterName.exec(shape.slice(start))?.index ?? shape.length)));
  const isName =
    !isNothing(text) &&
    text.split(' ').length <= 4 &&
    !/[\\/:]|^(?:no|not|unknown|unassigned)\b|(?<!\w[-_])writer$/i.test(text);
  return isName
    ? partOf(first, first.raw.indexOf(text, start), first.raw.indexOf(text, start) + text.length)
    : undefined;
}

function nameIn(labelled: Node | undefined, head: Scalar, whole: Node): Scalar | undefined {
  if (!labelled) return firstName(head.raw ? head : whole);
  return hasOwnKey(labelled) && !/[(,;]/.test(labelled.raw) && !isNothing(labelled.raw)
    ? labelled
    : firstName(labelled);
}

export function ownershipWriter(ownership: Node | undefined): Scalar | undefined {
  const props = ownership && propsOf(ownership, ownershipLabels);
  return props && nameIn(props.found.writer, props.head, ownership);
}

export function readWriter(ownership: Node | undefined, context: Node | undefined): string {
  const named = ownershipWriter(ownership);
  if (named || !context) return textOf(named);
  const { found, head } = propsOf(context, contextLabels);
  return textOf(nameIn(found.agent, head, context));
}

import * as vscode from 'vscode';

/** `## Roll back ##` gives `Roll back`. */
const hashHeading = /^ {0,3}#{1,6}[ \t]+(.*?)[ \t#]*$/;
/** `=====` under a heading. */
const underline = /^ {0,3}(?:=+|-+)[ \t]*$/;
/** Three backticks or tildes. */
const fence = /^ {0,3}(?:```|~~~)/;
/** `[docs](a.md)` gives `docs`. */
const link = /\[([^[\]]*)\]\([^()]*\)/g;

/** As GitHub and the editor's own Markdown links spell it: `Step 2: Roll back` gives `step-2-roll-back`. */
const slugOf = (heading: string): string =>
  heading
    .replace(link, '$1')
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}\s_-]/gu, '')
    .replace(/\s/g, '-');

/** The line of the heading that a fragment names, counted from 1. A second `Notes` is `notes-1`. */
export function headingLine(text: string, fragment: string): number | undefined {
  const wanted = slugOf(fragment);
  const lines = text.split(/\r\n?|\n/);
  const counts = new Map<string, number>();
  let fenced = false;
  for (const [index, line] of lines.entries()) {
    if (fence.test(line)) fenced = !fenced;
    if (fenced || line.length > 1000) continue;
    const heading = hashHeading.exec(line)?.[1] ?? (underline.test(lines[index + 1] ?? '') ? line.trim() : '');
    if (!heading) continue;
    const slug = slugOf(heading);
    const earlier = counts.get(slug) ?? 0;
    counts.set(slug, earlier + 1);
    if (wanted === (earlier > 0 ? `${slug}-${earlier}` : slug)) return index + 1;
  }
  return undefined;
}

/** Where a pointer such as `runbook.md:12` or `runbook.md#roll-back` leads in the file that was found for it. */
export async function lineOf(found: { file: string; line?: number }, pointer: string): Promise<number | undefined> {
  const fragment = /#([^#/]+)$/.exec(pointer)?.[1];
  if (found.line || !fragment) return found.line;
  try {
    const document = await vscode.workspace.openTextDocument(found.file);
    return headingLine(document.getText(), fragment.includes('%') ? decodeURIComponent(fragment) : fragment);
  } catch {
    // A folder or a binary file has no headings, and opens all the same.
    return undefined;
  }
}

import * as vscode from 'vscode';
import { spellPath } from '../../record';
import { plainText } from '../plain-text';

export interface Choice {
  value: string;
  label: string;
  detail?: string;
}

interface Picking {
  title: string;
  prompt: string;
  choices: Choice[];
  /** More choices, which take a moment to find. */
  files?: Promise<Choice[]>;
  initial: string[];
  many: boolean;
  /** What is typed is an answer too. */
  free: boolean;
  optional: boolean;
  faultIn(values: string[]): string | undefined;
}

type Item = vscode.QuickPickItem & { value: string };

/** Its label never holds the typed text, or the editor would sort it above the choices that match. */
const asTyped: Item = { value: '', label: 'Use the text as typed', alwaysShow: true };
/** Stands in for `asTyped` while nothing is typed. The editor reports rows by position, so none may move. */
const placeholderRow: Item = { value: '', label: '', kind: vscode.QuickPickItemKind.Separator };

const itemOf = ({ value, label, detail }: Choice): Item => ({
  value,
  label: plainText(label, 200),
  description: detail && plainText(detail, 200),
});
const typedItem = (value: string): Item => itemOf({ value, label: value });
const isFoundBy = (text: string, { label }: Item): boolean => label.toLowerCase().includes(text.toLowerCase());

/** A quick pick that may also take typed text. Enter takes what is highlighted. */
class Picker {
  private readonly pick = vscode.window.createQuickPick<Item>();
  private listed: Item[];
  private files: Item[] = [];
  /** Undefined once the files are listed. */
  private listing: Promise<void> | undefined;
  /** A box was ticked or cleared since the last search. Enter then takes the boxes, and not the highlighted row too. */
  private hasTicked = false;
  private ticked: readonly Item[] = [];
  /** When the first letters typed match nothing, the editor leaves its highlight on a row that it has hidden. */
  private highlightIsCurrent = true;
  private open = true;

  constructor(private readonly picking: Picking) {
    const { title, prompt, many, free, optional, initial, choices, files } = picking;
    const { pick } = this;
    const placeholder = plainText(optional ? `${prompt} (optional)` : prompt);
    Object.assign(pick, { title, placeholder, canSelectMany: many, ignoreFocusOut: true, matchOnDescription: true });
    const offered = [...(optional && !many ? [{ value: '', label: 'None' }] : []), ...choices].map(itemOf);
    const known = offered.filter(({ value }) => initial.includes(value));
    const others = free ? initial.filter((value) => !known.some((item) => item.value === value)) : [];
    const added = many ? others.map(typedItem) : [];
    this.listed = [...added, ...offered];
    if (many) this.ticked = [...added, ...known];
    else pick.value = others[0] ?? '';
    this.list();
    if (!many && known.length > 0) pick.activeItems = known;
    pick.busy = files !== undefined;
    this.listing = files?.catch(() => []).then((found) => this.addFiles(found));
  }

  ask(): Promise<string[] | undefined> {
    const { pick, picking } = this;
    return new Promise((resolve) => {
      pick.onDidChangeValue(() => {
        this.hasTicked = false;
        if (this.offersTyped() === pick.items.includes(asTyped)) return;
        this.highlightIsCurrent = false;
        this.list();
      });
      pick.onDidChangeActive(() => (this.highlightIsCurrent = true));
      if (picking.many) pick.onDidChangeSelection((ticked) => this.noteTicks(ticked));
      pick.onDidAccept(async () => {
        const answer = await this.answer();
        const fault = picking.faultIn(answer);
        if (fault) return void (pick.title = `${picking.title}: ${fault}`);
        resolve(answer);
        pick.hide();
      });
      pick.onDidHide(() => {
        this.open = false;
        resolve(undefined);
        pick.dispose();
      });
      pick.show();
    });
  }

  private offersTyped(): boolean {
    return this.picking.free && this.pick.value.trim() !== '';
  }

  private list(): void {
    const typed = this.picking.free ? [this.offersTyped() ? asTyped : placeholderRow] : [];
    this.pick.items = [...this.listed, ...typed, ...this.files];
    if (this.picking.many) this.pick.selectedItems = this.ticked;
  }

  private addFiles(files: Choice[]): void {
    this.listing = undefined;
    if (!this.open) return;
    // A single answer is read as text that may hold paths; the items of a list are paths.
    const spelled = files.map((file) => (this.picking.many ? file : { ...file, value: spellPath(file.value) }));
    const present = new Set(this.listed.map(({ value }) => value));
    this.files = spelled.filter(({ value }) => !present.has(value)).map(itemOf);
    this.pick.busy = false;
    this.list();
  }

  private noteTicks(ticked: readonly Item[]): void {
    if (ticked.length !== this.ticked.length) this.hasTicked = true;
    this.ticked = ticked.filter((item) => item !== asTyped);
    if (!ticked.includes(asTyped)) return;
    // The text gets a row of its own, so that more can be typed.
    const known = [...this.listed, ...this.files].find(({ value }) => value === this.pick.value);
    const item = known ?? typedItem(this.pick.value);
    if (!known) this.listed = [item, ...this.listed];
    this.ticked = [...new Set([item, ...this.ticked])];
    this.pick.value = '';
    this.list();
  }

  private async answer(): Promise<string[]> {
    const { pick, picking } = this;
    const text = pick.value.trim() && pick.value;
    // With the files still being found, the person had nothing else to choose.
    const [chosen] = (picking.many ? pick.activeItems : pick.selectedItems).filter((item) =>
      item === asTyped ? !this.listing : this.highlightIsCurrent || isFoundBy(text, item),
    );
    const ticked = this.ticked.map(({ value }) => value);
    if (this.hasTicked || (!chosen && !text)) return ticked;
    const value = chosen ? (chosen === asTyped ? text : chosen.value) : await this.meaningOf(text);
    return [...new Set(value === undefined ? ticked : [...ticked, value])];
  }

  /** With no row highlighted: the one choice that the text finds, or else the text. */
  private async meaningOf(text: string): Promise<string | undefined> {
    await this.listing;
    const [only, another] = [...this.listed, ...this.files].filter((item) => isFoundBy(text, item));
    // "src/" finds the one file in that folder, and means the folder.
    if (only && !another && !text.endsWith('/')) return only.value;
    return this.picking.free ? text : undefined;
  }
}

/** Returns the chosen values, or undefined when the question is dismissed. */
export const pickChoices = (picking: Picking): Promise<string[] | undefined> => new Picker(picking).ask();

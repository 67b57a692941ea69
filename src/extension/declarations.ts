// The editor's commands besides the actions. `npm run generate` writes the manifest's commands and menus from these.

export interface EditorCommand {
  title: string;
  /** The name of a codicon. */
  icon: string;
  /** When the palette lists it, as a `when` clause: always by default, and never with `false`. */
  palette?: string | false;
  /** It changes or runs something, so Restricted Mode hides it. */
  trusted?: true;
  /** Its group in the title of the Goals view, where it shows whenever the palette lists it. */
  view?: string;
  /** Its place in a row's menu: a group, and the word that the row's `contextValue` must hold. */
  row?: { group: string; word: string };
  /** When it shows in an editor's title. */
  editorTitle?: string;
}

const withGoals = '!mosaicGoals.empty';
const withFolder = 'workbenchState != empty';

/** Hides a command while it applies to no goal. */
export const ifAvailable = (name: string): string => `!(mosaicGoals.unavailable =~ /\\b${name}\\b/)`;

export const editorCommands: Record<string, EditorCommand> = {
  overview: { title: 'Overview', icon: 'dashboard', palette: withFolder, view: 'navigation@0' },
  openGoal: {
    title: 'Open Goal',
    icon: 'preview',
    palette: withGoals,
    row: { group: '1_open@1', word: 'goal' },
    editorTitle: 'resourceFilename =~ /^(GOAL|TASKS|HISTORY)\\.md$/ && mosaicGoals.goalFileActive',
  },
  openFile: { title: 'Open GOAL.md', icon: 'go-to-file', palette: withGoals, row: { group: '1_open@2', word: 'goal' } },
  copyResumePrompt: {
    title: 'Copy Resume Prompt',
    icon: 'copy',
    palette: withGoals,
    row: { group: '1_open@3', word: 'goal' },
  },
  openWorktree: {
    title: 'Open Worktree',
    icon: 'empty-window',
    palette: ifAvailable('openWorktree'),
    trusted: true,
    row: { group: '1_open@4', word: 'openWorktree' },
  },
  goToGoal: { title: 'Go to Goal', icon: 'search', palette: withGoals, view: '1_find@1' },
  resolve: {
    title: 'Resolve What Needs You',
    icon: 'arrow-right',
    palette: ifAvailable('resolve'),
    row: { group: 'inline@1', word: 'resolve' },
  },
  snooze: {
    title: 'Snooze Quiet Goal',
    icon: 'bell-slash',
    palette: ifAvailable('snooze'),
    row: { group: '1_open@4', word: 'snooze' },
  },
  pauseAll: {
    title: 'Pause All Active Goals',
    icon: 'debug-pause',
    palette: ifAvailable('pauseAll'),
    trusted: true,
    view: '2_act@1',
  },
  review: {
    title: 'Review Goal',
    icon: 'diff-multiple',
    palette: withGoals,
    trusted: true,
    row: { group: '1_open@4', word: 'goal' },
  },
  runCriterion: {
    title: 'Run Criterion',
    icon: 'play',
    palette: ifAvailable('recheck'),
    trusted: true,
    row: { group: 'inline@2', word: 'runCriterion' },
  },
  recheck: {
    title: 'Recheck All',
    icon: 'run-all',
    palette: ifAvailable('recheck'),
    trusted: true,
    row: { group: '1_open@5', word: 'recheck' },
  },
  setStatus: {
    title: 'Set Status',
    icon: 'edit',
    palette: false,
    trusted: true,
    row: { group: 'inline@1', word: 'setStatus' },
  },
  acceptHistory: {
    title: 'Accept Rewritten History',
    icon: 'history',
    palette: ifAvailable('acceptHistory'),
    trusted: true,
    row: { group: '4_repair@9', word: 'acceptHistory' },
  },
  merge: {
    title: 'Merge Goal',
    icon: 'git-merge',
    // Only git knows of uncommitted entries that stand in its way, so it may apply to any goal.
    palette: withGoals,
    trusted: true,
    row: { group: '4_repair@0', word: 'merge' },
  },
  archive: {
    title: 'Archive Goal',
    icon: 'archive',
    palette: ifAvailable('archive'),
    trusted: true,
    row: { group: '5_archive@1', word: 'archive' },
  },
  unarchive: {
    title: 'Unarchive Goal',
    icon: 'discard',
    palette: withFolder,
    trusted: true,
    row: { group: '5_archive@1', word: 'unarchive' },
  },
  goToArchived: { title: 'Go to Archived Goal', icon: 'search', palette: withFolder },
  showArchived: {
    title: 'Show Archived Goals',
    icon: 'archive',
    palette: `${withFolder} && !mosaicGoals.showsArchived`,
    view: '1_find@3',
  },
  hideArchived: {
    title: 'Hide Archived Goals',
    icon: 'archive',
    palette: 'mosaicGoals.showsArchived',
    view: '1_find@3',
  },
  filterByText: { title: 'Filter by Text', icon: 'filter', palette: withGoals, view: 'navigation@2' },
  filterByState: { title: 'Filter by State', icon: 'list-filter', palette: withGoals, view: '1_find@2' },
  clearFilter: { title: 'Clear Filter', icon: 'clear-all', palette: 'mosaicGoals.filtered', view: 'navigation@3' },
  refresh: { title: 'Refresh', icon: 'refresh', view: '3_view' },
  setUpAgents: { title: 'Set Up Agents', icon: 'plug', palette: withFolder, trusted: true, view: '2_act@2' },
  doctor: { title: 'Check Agent Set-Up', icon: 'pulse', palette: withFolder, trusted: true, view: '2_act@3' },
  removeAgents: { title: 'Remove Agent Set-Up', icon: 'debug-disconnect', palette: withFolder, trusted: true },
};

/** Where an action is offered, unless it is with the transitions or under Update as its kind suggests. */
export const actionPlaces: Record<string, 'repair' | 'itemsOnly'> = {
  adopt: 'repair',
  reconcile: 'repair',
  confirm: 'repair',
  // An agent's bookkeeping. It stays callable, and on the row of the item that it concerns.
  ask: 'itemsOnly',
  checkpoint: 'itemsOnly',
  observe: 'itemsOnly',
  intent: 'itemsOnly',
  obligation: 'itemsOnly',
  spend: 'itemsOnly',
};

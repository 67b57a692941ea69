export { Contents, noContents } from './content/contents';
export { defaultGoalFolders, findGoals, findWorkspace, goalExists, placeOf } from './read/find';
export { type GoalSummary, listGoals } from './read/list';
export { loadGoal } from './read/load';
export { absolutePath, resolvePointer } from './read/targets';
export { GoalIndex, type GoalsChange } from './watch/goal-index';
export type { Outcome, Request } from './write/outcome';
export { perform, preview } from './write/perform';
export { needsPause, type NotPaused, type PauseAll, pauseAll } from './pause-all';

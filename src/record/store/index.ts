export * from './evidence';
export { findArchived, findGoals, findWorkspace, goalExists, placeOf } from './copies/find';
export { keyOfGoal, pathsOfCopies } from './copies/places';
export { defaultGoalFolders, foldersOutside, withArchives } from './read/find';
export { type GoalSummary, type ListedGoal, listGoals, listRows } from './read/list';
export { loadGoal } from './read/load';
export { absolutePath, resolvePointer } from './read/targets';
export { GoalIndex, type GoalsChange } from './watch/goal-index';
export { rename } from './write/disk';
export type { Outcome, Request } from './write/outcome';
export { perform } from './write/perform';
export { preview } from './write/preview';
export { needsPause, type NotPaused, type PauseAll, pauseAll } from './pause-all';
export { archiveGoal, unarchiveGoal } from './archive';
export {
  describeMerge,
  type Merged,
  mergeGoal,
  type MergePreview,
  type MergeRequest,
  previewMerge,
  unmetForClashes,
} from './merge';

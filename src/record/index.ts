export * from './actions';
export * from './checks';
export { type Checkout, type Repository, repositoryOf, shareRecentLooks } from './git/checkouts';
export { allowGit } from './git/run';
export * from './store';
export { gitText } from './git/run';
export type { Actor, Step, Unmet } from './model/change';
export { agentOf, type Authority, type Entry, eventOf, relayingAgent, type Transition } from './model/entry';
export { describeCover, isFileSet } from './model/covers';
export { type Grade, grades } from './model/evidence';
export { detailLabels, technicalDetails } from './model/events';
export {
  fieldDescriptions,
  type FieldName,
  fieldNames,
  fileNames,
  type FileRole,
  fileRoles,
  limits,
} from './model/fields';
export { type Approval, type Criterion, type Goal, goalSchema, type Hold, locationOf, type Place } from './model/goal';
export { findById, findIds, isPositional, sameName } from './model/ids';
export { lazy } from './model/lazy';
export { type Location, startOf } from './model/location';
export {
  type Copies,
  type Copy,
  branchOf,
  copyElsewhere,
  describeCopy,
  otherCheckouts,
  sourceOf,
  whereNewest,
  workPlaceOf,
} from './model/place';
export { findPointers, type Pointer, spellPath } from './model/pointers';
export { type Fix, type Problem, type ProblemCode, problemSeverities } from './model/problem';
export type { Item, Meter, Wait } from './model/snapshot';
export * from './model/states';
export type { Task } from './model/task';
export { findTime, formatInstant, hasPassed } from './model/time';
export { formatAge, formatSpan, parseSpan } from './model/spans';
export { isArchivable } from './actions/archiving';
export { needsMerge } from './checks/merging';
export { excerpt } from './checks/phrases';

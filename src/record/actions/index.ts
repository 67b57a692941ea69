export type { Caution, Pinned } from './action';
export { commutes, decide, type Decision, filesToPin, wantsOf } from './decide';
export type { Parameter } from './inputs';
export { availableActions, type GoalItem, likelyStep, stepsFor } from './offers';
export { defaultTimeLimit, timeLimit } from './running';
export { cautionFor, nextQuestion, type Question } from './questions';
export { type Action, type ActionName, actionNames, actions, isActionName, parametersOf } from './table';
export * as inputs from './inputs';
export { parseInput } from './parse-input';

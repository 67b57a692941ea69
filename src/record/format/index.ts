export type { FileText } from './layouts/file';
export { type History, readHistory, readHistoryInSteps } from './read/history';
export { emptySnapshot, readSnapshot, readTasks, readTasksInSteps } from './files';
export { type RecordText, writeEdit, type Written } from './write';
